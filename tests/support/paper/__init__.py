"""Simulated learners, who work a problem on paper from its keys. They use floats, and share no code with the engine."""

from tests.support.paper.learner import Learner

__all__ = ["Learner"]
