"""Finds steps by their symbol, id, meaning or stage. A symbol can be typed in ASCII: delta(h1) finds δ(h₁)."""

from collections.abc import Sequence

from tutor.engine.worksheet import Step
from tutor.plain import spelt


def _simplified(text: str) -> str:
    return "".join(spelt(text)).lower()


class StepIndex:
    def __init__(self, steps: Sequence[Step]) -> None:
        self._steps = steps
        self._texts: list[str] = []  # made at the first search, so that a long list opens quickly

    def matching(self, typed: str) -> list[Step]:
        """Those that hold every word, in the order of the working."""
        if not self._texts:
            self._texts = [_simplified(f"{step.symbol} {step.id} {step.meaning} {step.stage}") for step in self._steps]
        words = _simplified(typed).split()
        found = zip(self._steps, self._texts, strict=True)
        return [step for step, text in found if all(word in text for word in words)]

    def best_match(self, typed: str) -> str:
        """The id of the first step whose symbol or id is just what was typed. Empty if there is none."""
        name = _simplified(typed)
        return next((step.id for step in self.matching(typed) if name in (_simplified(step.symbol), step.id)), "")
