"""Chooses which skills are tried at which sizes, since trying them all at every size would take minutes."""

from tests.support.sheets import SKILLS
from tests.support.student import PHONE

_STRIDE = 8


def skills_at_sizes(*larger_sizes):
    """Every skill on a phone, which has the least room, and a different eighth of them at each larger size.

    tests/pictures/test_boards.py checks every skill's figure at every size, without the app.
    """
    pairs = [(skill, PHONE) for skill in SKILLS]
    for first, size in enumerate(larger_sizes):
        pairs += [(skill, size) for skill in list(SKILLS)[first::_STRIDE]]
    return pairs
