"""nn-tutor: neural networks by hand."""

__version__ = "0.7.1"
