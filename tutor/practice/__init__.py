"""Drills, lessons, exams, the coach and the plan as plain state, which tests drive without a screen."""
