"""Which plotted sets are linearly separable."""

from collections.abc import Iterator, Sequence
from itertools import combinations, product
from random import Random

from tutor.engine.answers import Choice
from tutor.engine.figures import Beside, Point
from tutor.engine.formula import Const, Several
from tutor.engine.worksheet import Worksheet
from tutor.problems import planes
from tutor.problems.givens import Givens
from tutor.topics.separability.common import (
    GRID,
    Spot,
    is_separable,
    separating_lines,
    separator,
    spot_text,
    weighted_sum_text,
)
from tutor.topics.skill import Draft, Skill
from tutor.words import listed


class Points(Givens, tag="separability.points"):
    sets: list[tuple[list[Spot], list[Spot]]]  # each one's positive and negative points

    def build(self) -> Worksheet:
        sheet, lines = Worksheet(), [separator(*each) for each in self.sets]
        answer = Choice(
            tuple(
                f"● {' '.join(map(spot_text, positive))}   ○ {' '.join(map(spot_text, negative))}"
                for positive, negative in self.sets
            ),
            many=True,
            reasons=tuple(
                f"The line {weighted_sum_text(line, ('x₁', 'x₂', ''))} = 0 separates them."
                if line
                else _obstacle(*each)
                for each, line in zip(self.sets, lines, strict=True)
            ),
            explained=True,
        )
        key = Several(*(Const(number) for number, line in enumerate(lines, 1) if line))
        clues = [f"Look at set {letter}. {reason}" for letter, reason in zip("AB", answer.reasons, strict=False)]
        step = sheet.step(
            "answer", "answer", answer.instruction, "separable", key, answer=answer, clues=clues, stage=""
        )
        plots = []
        for letter, each, line in zip(answer.letters, self.sets, lines, strict=True):
            points = [
                Point(Const(x), Const(y), positive=Const(t))
                for t, spots in zip((1, 0), each, strict=True)
                for x, y in spots
            ]
            plots.append(planes.plane(sheet, points, separating_lines(line, step), least=(0, max(GRID)), title=letter))
        return sheet.finish("", "Which of the following sets is/are linearly separable?", [step], Beside(plots))


def _obstacle(positive: Sequence[Spot], negative: Sequence[Spot]) -> str:
    """Returns the fewest points that no line can part. In the plane, four always suffice."""
    for few, many in ((1, 2), (2, 2), (1, 3)):
        for these, those in ((positive, negative), (negative, positive)):
            for inner, outer in product(combinations(these, few), combinations(those, many)):
                if not is_separable(inner, outer):
                    one = "–".join(map(spot_text, inner))
                    others = listed(list(map(spot_text, outer)))
                    if few == 2:
                        return f"The segments {one} and {'–'.join(map(spot_text, outer))} cross, so no line works."
                    where = "between" if many == 2 else "in the triangle of"
                    return f"The point {one} lies {where} {others}, which are in the other class."
    raise AssertionError("these sets can be separated")


def drafts(rng: Random) -> Iterator[Draft]:
    def one_set(separable: bool) -> tuple[list[Spot], list[Spot]]:
        size = rng.choice([4, 5])  # settled first, or the smaller sets would be the separable ones
        while True:
            spots = rng.sample(list(product(GRID, GRID)), size)
            few, many = sorted(spots[:2]), sorted(spots[2:])
            positive, negative = rng.choice([(few, many), (many, few)])
            if is_separable(positive, negative) == separable:
                return positive, negative

    separable = rng.choice([1, 2, 2, 3])
    while True:
        yield Draft(Points([one_set(place < separable) for place in rng.sample(range(4), 4)]))


SKILL = Skill("separability.points", drafts)
