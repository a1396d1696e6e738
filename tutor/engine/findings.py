"""An account of how a wrong value could have come about."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from tutor.engine.rework import Rework
from tutor.engine.suspects import Place, Suspect
from tutor.engine.worksheet import Mistake, Step


class Cause(NamedTuple):
    mistake: str
    steps: list[str]  # the ids of those where it was made, nearest the answer first
    sure: bool


@dataclass(eq=False)
class Finding:
    suspects: Sequence[Suspect]  # one mistake, or two together
    rework: Rework  # the working that has them
    is_exact: bool = True  # it gives the typed value with no rounding at all
    closeness: float = 1  # the share of the ways of rounding that give just the typed digits
    chance: float = 0  # that an unrelated slip would have matched one of the candidates as well as this
    sure: bool = False

    @cached_property
    def places_of_each(self) -> list[Sequence[Place]]:
        """For each mistake, the steps where it changes something, nearest the answer first."""
        return [
            [place for place in made if len(made) > 1 and self._changes(place[0])] or made for (made,) in self.suspects
        ]

    @property
    def places(self) -> list[Place]:
        return [place for places in self.places_of_each for place in places]

    @property
    def step(self) -> Step:
        return self.places[0][0]

    @property
    def mistake(self) -> Mistake:
        return self.places[0][1]

    @property
    def first_step(self) -> Step:
        """The step at which the working first goes wrong."""
        return min((step for step, _ in self.places), key=lambda step: self.rework.sheet.position[step.id])

    @property
    def ids(self) -> tuple[str, ...]:
        return tuple(suspect.id for suspect in self.suspects)

    @property
    def causes(self) -> list[Cause]:
        return [Cause(places[0][1].id, [step.id for step, _ in places], self.sure) for places in self.places_of_each]

    def _changes(self, step: Step) -> bool:
        return self.rework.outcome(step) != self.rework.outcome(step, step.formula)
