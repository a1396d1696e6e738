"""Drills of problems that the learner or a teacher chose, in place of a skill's endless ones."""

from collections.abc import Sequence

from tutor.practice.problem import Problem
from tutor.ui.screens.drill import DrillScreen


class OneDrillScreen(DrillScreen):
    """A drill of a problem that was chosen for itself, so that no other follows it."""

    def action_onward(self) -> None:
        self.session.skip()
        self.action_back()


class FolderScreen(DrillScreen):
    """A drill of a teacher's problems, in turn."""

    def __init__(self, problems: Sequence[Problem]) -> None:
        """The session must have begun the first problem."""
        super().__init__()
        self._problems = problems
        self._at = 0

    def trail(self) -> list[str]:
        return [f"Problem {self._at + 1} of {len(self._problems)}", *super().trail()]

    def action_onward(self) -> None:
        if self._at + 1 == len(self._problems):
            self.action_back()
            return
        self._at += 1
        self.session.begin(self._problems[self._at])
        self.show_another_problem()
