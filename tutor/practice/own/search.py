"""Finds steps by their symbol, id, meaning or stage. A symbol can be typed in ASCII: delta(h1) finds δ(h₁)."""

from collections.abc import Sequence
from functools import cached_property

from tutor.engine.worksheet import Step
from tutor.plain import spelt


def _simplified(text: str) -> str:
    return "".join(spelt(text)).lower()


def _names(step: Step) -> tuple[str, ...]:
    """Its symbol as ASCII mode shows it, and its id."""
    return _simplified(step.symbol), step.id


class StepIndex:
    def __init__(self, steps: Sequence[Step]) -> None:
        self._steps = steps

    def matching(self, typed: str) -> list[Step]:
        """Returns the steps that hold every typed word, in the order of the working."""
        words = _simplified(typed).split()
        return [step for step, _, text in self._entries if all(word in text for word in words)]

    def best_match(self, typed: str) -> str:
        """The id of the first step whose symbol or id is just what was typed. Empty if there is none."""
        name = _simplified(typed)
        return next((step.id for step, names, _ in self._entries if name in names), "")

    @cached_property
    def _entries(self) -> list[tuple[Step, tuple[str, ...], str]]:
        """Each step, its names, and all of its words. They are made at the first search, so the list opens quickly."""
        named = ((step, _names(step)) for step in self._steps)
        return [
            (step, names, " ".join((*names, _simplified(step.meaning), step.stage.lower()))) for step, names in named
        ]
