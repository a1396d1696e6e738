"""The exam: choosing a paper, sitting it, and going over it."""
