"""A learner's data: a journal of events, and the progress that they add up to. docs/data.md describes the files."""
