"""nn-tutor: neural networks by hand."""

__version__ = "0.5.0"
