"""A skill, and how it draws a problem that is worth asking."""

from collections.abc import Callable, Collection, Iterator
from decimal import Decimal
from itertools import islice, pairwise
from random import Random
from typing import NamedTuple

from tutor.engine.answers import Number
from tutor.engine.numbers import same, shorten, show
from tutor.engine.reading import read_number
from tutor.engine.rework import Rework, path_to
from tutor.engine.suspects import exposes
from tutor.engine.worksheet import Step, Worksheet
from tutor.problems.givens import Givens

_MOST_DRAFTS = 200  # of one structure, before another is tried
_SMALLEST, _LARGEST = Decimal("0.01"), Decimal(150)
_SATURATED = Decimal("0.93")


class Draft(NamedTuple):
    givens: Givens
    excused: Collection[str] = ()  # taught mistakes that this variant has no way to show
    suits: Callable[[Worksheet], bool] = lambda _: True
    repeats: bool = False  # whether it may ask for the same number twice running


class Skill(NamedTuple):
    id: str
    # Settles a structure, then yields it with new numbers for ever: rejection can't favour easy structures.
    drafts: Callable[[Random], Iterator[Draft]]
    teaches: Collection[str] = ()

    def draw(self, seed: int) -> tuple[Givens, Worksheet]:
        drawn = self.draw_if(seed, lambda _: True)
        assert drawn
        return drawn

    def draw_if(self, seed: int, is_wanted: Callable[[Worksheet], bool]) -> tuple[Givens, Worksheet] | None:
        """Draws as `draw` does, but returns None as soon as a structure's first draft is not wanted.

        That saves the search for good numbers.
        """
        rng = Random(f"{self.id} {seed}")
        while True:
            for tried, draft in enumerate(islice(self.drafts(rng), _MOST_DRAFTS)):
                sheet = draft.givens.build()
                if not tried and not is_wanted(sheet):
                    return None
                if self._is_worth_asking(draft, sheet):
                    return draft.givens, sheet

    def _is_worth_asking(self, draft: Draft, sheet: Worksheet) -> bool:
        return (
            draft.suits(sheet)
            and _suits_a_pencil(sheet)
            and (draft.repeats or not _repeats_itself(sheet))
            and all(_mistake_shows(sheet, mistake) for mistake in self.teaches if mistake not in draft.excused)
            and _three_decimals_are_enough(sheet)
        )


def is_an_output_of(step: Step, *activations: str) -> bool:
    """Returns whether the step applies one of these activations. Such a step's idea is the activation's name."""
    return step.idea in activations


def _is_marked_by_decimals(step: Step) -> bool:
    return step.answer == Number()


def _suits_a_pencil(sheet: Worksheet) -> bool:
    for step in filter(_is_marked_by_decimals, sheet.asked):
        size = abs(sheet.exact[step.id])
        if size and not _SMALLEST <= size <= _LARGEST:
            return False
        if is_an_output_of(step, "sigmoid", "tanh") and (size > _SATURATED or size < 1 - _SATURATED):
            return False
    return True


def _repeats_itself(sheet: Worksheet) -> bool:
    pairs = ((one, next) for one, next in pairwise(sheet.asked) if one.answer.numeric and next.answer.numeric)
    return any(sheet.value(one) == sheet.value(next) and not is_an_output_of(next, "relu") for one, next in pairs)


def _mistake_shows(sheet: Worksheet, mistake_id: str) -> bool:
    """Returns whether the mistake visibly changes the final answer.

    A mistake that can't be made here passes, and so does any mistake in a formula, which has no numbers to hide it.
    """
    possible = any(mistake.id == mistake_id for step in sheet.covered for mistake in step.mistakes)
    return not possible or sheet.ask[0].answer.symbolic or exposes(sheet, mistake_id)


def _three_decimals_are_enough(sheet: Worksheet) -> bool:
    """Returns whether every value shows enough digits when each step is rounded to three decimals."""
    own: dict[str, Decimal] = {}
    for step in filter(_is_marked_by_decimals, sheet.asked):
        rework = Rework(sheet, path_to(sheet, [step], own), own)
        value, exact = rework.number(step), sheet.exact[step.id]
        if value is None:
            continue
        own[step.id] = shorten(value, 3)
        for rounded in (shorten(exact, 3), own[step.id]):
            if same(rounded, exact):
                continue
            typed = read_number(show(rounded))
            changes = step.replaces and sheet.exact[step.replaces] != exact
            hides_the_update = changes and typed.rounds(rework[step.replaces])
            looks_rough = typed.places < 2 or (typed.places == 2 and typed.figures < 2)
            if not rounded or hides_the_update or (looks_rough and not same(rounded, value)):
                return False
    return True
