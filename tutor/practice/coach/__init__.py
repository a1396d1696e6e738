"""The coach: standing, what to practise next, and find the error. docs/coach.md explains the model."""
