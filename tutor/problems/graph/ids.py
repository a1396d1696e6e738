"""Finds a step's id from the way in which a user spells it."""

from tutor.engine.names import standard
from tutor.problems.graph.arrays.shapes import without_indices
from tutor.problems.graph.nodes import Structure


def id_for(structure: Structure, typed: str) -> str:
    """Returns the id that is meant: GRAD.w_1 is grad.w1.

    A name's case is ignored only where the graph has just one name with those letters.
    """
    vocabulary = structure.vocabulary
    head, at, time = typed.partition("@")
    head, indices = without_indices(head)
    kind, dot, written = head.rpartition(".")
    name = vocabulary.find(written) if written else None
    if name is None:
        letters = standard(written).lower(), standard(written.lower())
        alike = [known for known in vocabulary.refs if standard(known).lower() in letters]
        name = alike[0] if len(alike) == 1 else written
    indices = structure.shapes[name].plain(indices) if name in structure.shapes else indices
    return kind.lower() + dot + name + indices + at + time
