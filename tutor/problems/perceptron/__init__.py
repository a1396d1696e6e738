"""The `perceptron` kind: outputs, and training a sample at a time."""

from tutor.problems.perceptron.kind import Perceptron

__all__ = ["Perceptron"]
