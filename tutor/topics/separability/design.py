"""Design a threshold network: one unit for three inputs, or two hidden units where one line is not enough."""

from collections.abc import Iterator
from itertools import product
from random import Random

from tutor.engine.worksheet import Worksheet
from tutor.problems.logic import Logic
from tutor.topics.separability.common import GRID, is_separable
from tutor.topics.skill import Draft, Skill

# Each {} is an input, perhaps with a NOT.
_FOR_ONE_UNIT = ("{} and {} and {}", "{} or {} or {}", "{} and ({} or {})", "{} or ({} and {})", "{} nand ({} or {})")
_BEYOND_ONE_UNIT = ("{} and ({} xor {})", "{} or ({} xnor {})", "({0} and {1}) or (not ({0}) and {2})")


def _filled(rng: Random, pattern: str) -> str:
    count = pattern.count("{}") or 3
    inputs = [rng.choice(["", "", "not "]) + f"x{number}" for number in rng.sample(range(1, count + 1), count)]
    return pattern.format(*inputs).replace("not (not ", "(")


def _has_a_design(sheet: Worksheet) -> bool:
    return bool(sheet.value(sheet.ask[0]))


def _points_for_two_lines(rng: Random) -> Logic:
    while True:
        spots = rng.sample(list(product(GRID, GRID)), 5)
        positive, negative = spots[:2], spots[2:]
        if not is_separable(positive, negative):
            spots.sort()
            return Logic(x=[list(spot) for spot in spots], target=[int(spot in positive) for spot in spots], hidden=[2])


def drafts(rng: Random) -> Iterator[Draft]:
    structure = rng.choice(["unit"] * 4 + ["impossible", "hidden", "hidden", "points"])
    thresholds = rng.random() < 0.25
    while True:
        if structure == "points":
            yield Draft(_points_for_two_lines(rng), suits=_has_a_design)
        elif structure == "hidden":
            function = _filled(rng, rng.choice(["{} xor {}", "{} xnor {}", *_BEYOND_ONE_UNIT]))
            yield Draft(Logic(function, hidden=[2], thresholds=thresholds), suits=_has_a_design)
        else:
            function = _filled(rng, rng.choice(_FOR_ONE_UNIT if structure == "unit" else _BEYOND_ONE_UNIT))
            yield Draft(Logic(function, thresholds=thresholds))


SKILL = Skill("separability.design", drafts)
