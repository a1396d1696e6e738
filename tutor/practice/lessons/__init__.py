"""Lessons: pages that are data, the numbers that the engine gives them, and a learner's way through them."""
