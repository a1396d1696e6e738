"""A problem on the learner's shelf, with its file and the working that they have typed for it."""

from pathlib import Path
from typing import Self

from tutor.practice.problem import Problem, own
from tutor.problems.files import to_toml
from tutor.problems.givens import Givens
from tutor.store.folder import Store


class Kept:
    def __init__(self, store: Store, problem: Problem, path: Path | None) -> None:
        """With no `path`, it could not be saved."""
        self._store, self.problem, self.path = store, problem, path

    @classmethod
    def new(cls, store: Store, givens: Givens) -> Self:
        return cls(store, own(givens), store.save_problem(to_toml(givens), givens.title))

    @property
    def is_own(self) -> bool:
        """As against an example."""
        return self.path is not None and self.path.parent == self._store.own_problems

    def change(self, givens: Givens) -> None:
        """An example is left as it is, and the learner gets a copy."""
        working, untitled = self.working(), self.problem.title
        self.path = self._store.save_problem(to_toml(givens), givens.title, self.path if self.is_own else None)
        self.problem = own(givens, untitled)
        self.keep_working(working)

    def delete(self) -> None:
        assert self.path and self.is_own
        self.keep_working({})
        self._store.delete_problem(self.path)

    def working(self) -> dict[str, str]:
        """By step."""
        return self._store.typed(self._page) if self.path else {}

    def keep_working(self, typed: dict[str, str]) -> None:
        if self.path:
            self._store.keep_typed(self._page, typed)

    @property
    def _page(self) -> str:
        assert self.path
        return f"{'own' if self.is_own else 'example'}-{self.path.stem}"
