"""Questions whose options are statements in symbols. Each is judged by trying it, so no key is written down."""

from collections.abc import Callable, Iterator, Sequence
from random import Random
from typing import NamedTuple, TypeVar

from tutor.engine.answers import Choice
from tutor.engine.formula import Const, Ref, Several
from tutor.engine.worksheet import Worksheet

T = TypeVar("T")

_TRUE_IN_AN_MSQ = (1, 1, 2, 2, 2, 3, 3, 4)


class Judged(NamedTuple):
    text: str
    true: bool
    why: str


def add_choice(sheet: Worksheet, answer: Choice, is_right: Sequence[bool]) -> Ref:
    """Adds the one step of an MCQ or an MSQ. `is_right` says, for each option, whether it is to be chosen."""
    keys = [Const(number) for number, right in enumerate(is_right, 1) if right]
    key = Several(*keys) if answer.many else keys[0]
    # Clues settle the options that are not answers first, so as to leave something to decide.
    wrong_first = sorted(range(len(is_right)), key=is_right.__getitem__)
    clues = [f"Look at {answer.letters[option]}. {answer.reasons[option]}" for option in wrong_first[:2]]
    return sheet.step("answer", "answer", answer.instruction, "concept", key, answer=answer, clues=clues, stage="")


def claims_sheet(setting: str, which: str, claims: Sequence[Judged], *, many: bool) -> Worksheet:
    """Returns the question of which claims hold. `which` ends the task, as in "always true"."""
    sheet = Worksheet()
    reasons = tuple(claim.why for claim in claims)
    answer = Choice(tuple(claim.text for claim in claims), many, reasons=reasons, explained=True)
    step = add_choice(sheet, answer, [claim.true for claim in claims])
    task = f"Which of the following is/are {which}?" if many else f"Which one of the following is {which}?"
    return sheet.finish(setting, task, [step], None)


def sets_of_four(rng: Random, pool: Sequence[T], is_true: Callable[[T], bool]) -> Iterator[tuple[list[T], bool]]:
    """Yields four claims at a time, and whether they make an MSQ. How many are true is settled first."""
    many = rng.random() < 0.6
    count = rng.choice(_TRUE_IN_AN_MSQ) if many else 1
    true = [claim for claim in pool if is_true(claim)]
    false = [claim for claim in pool if claim not in true]
    while True:
        yield rng.sample(rng.sample(true, count) + rng.sample(false, 4 - count), 4), many
