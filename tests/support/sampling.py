"""Trying every skill and lesson on every screen takes minutes, so an ordinary run tries a fixed sample of them.

With NN_TUTOR_TESTS=all in the environment, nothing is left out of a `sample`. CI runs the tests in that way.
"""

import os

from tests.support.sheets import SKILLS
from tests.support.student import PHONE

_STRIDE = 8


def sample(items, one_in, first=0):
    items = list(items)
    return items if os.environ.get("NN_TUTOR_TESTS") == "all" else items[first::one_in]


def skills_at_sizes(*larger_sizes):
    """Every skill on a phone, which has the least room, and a different eighth of them at each larger size.

    tests/pictures/test_boards.py checks every skill's figure at every size, without the app.
    """
    pairs = [(skill, PHONE) for skill in SKILLS]
    for first, size in enumerate(larger_sizes):
        pairs += [(skill, size) for skill in list(SKILLS)[first::_STRIDE]]
    return pairs
