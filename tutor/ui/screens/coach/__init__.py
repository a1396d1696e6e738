"""The screens of the coach: find the error, the summary of a review, the notebook and progress."""
