"""From the app to paper, and back."""
