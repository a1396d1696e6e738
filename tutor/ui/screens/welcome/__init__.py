"""The first minutes: three questions, and a placement for those who know the subject."""
