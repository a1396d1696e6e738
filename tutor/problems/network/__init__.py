"""The `network` kind: forward passes, backpropagation and updates."""

from tutor.problems.network.kind import Network

__all__ = ["Network"]
