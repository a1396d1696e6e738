"""Which types of question each skill can give, and for how many marks."""

from collections import Counter
from functools import cache
from random import Random
from typing import NamedTuple

from tutor.practice.exam.rules import listed_forms, never_asked
from tutor.store.papers import KINDS, Kind

_TRIALS = 24  # problems
_OFTEN_ENOUGH = 0.25  # of those; a rarer form would make a paper slow to set


class Form(NamedTuple):
    kind: Kind
    marks: int


FORMS = [Form(kind, marks) for kind in KINDS for marks in (1, 2)]


@cache
def forms_of(skill: str) -> frozenset[Form]:
    """Returns the forms that content/papers.toml lists. A skill that is not listed yet is tried out, which is slow."""
    if (listed := listed_forms(skill)) is None:
        return tried_out(skill)
    return frozenset(Form(kind, marks) for kind in listed for marks in listed[kind])


def tried_out(skill: str, trials: int = _TRIALS) -> frozenset[Form]:
    from tutor.practice.exam.questions import pose
    from tutor.practice.problem import draw

    given: Counter[Form] = Counter()
    for seed in range(trials):
        problem, rng = draw(skill, seed), Random(seed)
        given.update(form for form in FORMS if pose(problem, rng, *form, never_asked(skill)))
    return frozenset(form for form, count in given.items() if count >= _OFTEN_ENOUGH * trials)
