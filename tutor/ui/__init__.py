"""The Textual app. It shows state and passes on keys, and does no arithmetic."""
