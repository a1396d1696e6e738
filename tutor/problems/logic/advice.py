"""The words that go with a design: how to type it, its hints, and why there is none."""

from collections.abc import Iterable

from tutor.problems.logic.design import NOT_SETTLED, Checker, text_of
from tutor.problems.logic.separating import Overlap, Spot, Unit
from tutor.words import in_words, listed, listed_briefly

_MOST_LISTED = 4


def how_to_type(checker: Checker) -> str:
    rules = checker.rules
    if len(rules.sizes) == 2:
        weights = in_words(len(checker.inputs), "weight")
        return f"Give its {weights} and then its {rules.last_value}, with commas between them, or say “impossible”."
    units = listed([name for layer in rules.unit_names for name in layer])
    return (
        f"Give a row for each of {units}: its weights, then its {rules.last_value}. "
        "Put ; between the rows. Or say “impossible”."
    )


def clues(checker: Checker) -> tuple[str, str]:
    """Returns the second and third hints."""
    outcome = checker.outcome
    firing = [spot for spot, target in checker.rows.items() if target == 1]
    start = f"The output must be 1 at {_spots(firing)}, and nowhere else." if firing else "The output must never be 1."
    if outcome.overlap:
        overlap = outcome.overlap
        return start, f"Compare {_spots(overlap.positive)} with {_spots(overlap.negative)}. Do the two classes overlap?"
    if not outcome.design:
        return start, "Count the cuts that you need to separate the classes. Each hidden unit makes only one cut."
    first = outcome.design[0][0]
    weights = f"the weights {_spot(first.weights)}, and find a {checker.rules.last_value} that fits."
    if len(outcome.design) == 1:
        return start, f"Try {weights}"
    return f"Let {checker.rules.unit_names[0][0]} fire at {_firing(checker, first)}.", f"For that unit, try {weights}"


def remark(checker: Checker) -> str:
    outcome = checker.outcome
    if not outcome.is_settled:
        return NOT_SETTLED
    if outcome.design:
        return "Many other designs work too."
    if not outcome.overlap:
        return "No design works. I tried every pair of cuts that two hidden units can make, and none is enough."
    weak = "" if len(checker.rules.sizes) == 2 else "With one unit in its first layer, the network makes only one cut. "
    return weak + _proof(outcome.overlap)


def _proof(overlap: Overlap) -> str:
    def lies(spots: list[Spot], target: str) -> str:
        if len(spots) == 1:
            return f"is a point with {target}"
        return f"is a weighted mean of {listed(list(map(_spot, spots)))}, which have {target}"

    return (
        f"The place {_spot(overlap.place)} {lies(overlap.positive, 'the target 1')}. It "
        f"{lies(overlap.negative, 'the other target')}, too. No boundary can have that place on both sides."
    )


def _firing(checker: Checker, unit: Unit) -> str:
    spots = [spot for spot in checker.rows if unit.z(spot) > 0]
    return f"{_spots(spots)}, and nowhere else" if spots else "no point"


def _spots(spots: Iterable[Spot]) -> str:
    return listed_briefly(list(map(_spot, spots)), _MOST_LISTED)


def _spot(spot: Spot) -> str:
    parts = ", ".join(map(text_of, spot))
    return f"({parts})" if len(spot) > 1 else parts
