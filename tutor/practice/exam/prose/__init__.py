"""Stems in the voice of a GATE paper. Each module words some kinds of problem, and registers them with `prose`."""

from tutor.practice.exam.prose import counts, descents, networks, outputs, perceptrons, units
from tutor.practice.exam.prose.needs import Needs, prose

__all__ = ["Needs", "counts", "descents", "networks", "outputs", "perceptrons", "prose", "units"]
