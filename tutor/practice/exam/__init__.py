"""The timed exam: setting a paper, sitting it, and scoring it."""
