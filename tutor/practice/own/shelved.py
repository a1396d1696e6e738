"""A problem on the learner's shelf, with its file and the working that they have typed for it."""

from contextlib import suppress
from pathlib import Path
from typing import Self

from tutor.engine.worksheet import Worksheet
from tutor.errors import InputError, printable
from tutor.practice.own.pages import changes, fields_of, pages_named
from tutor.practice.problem import Problem, load, own
from tutor.problems.files import from_toml, problem_files, read_file, to_toml
from tutor.problems.givens import Givens
from tutor.store.events import Typed
from tutor.store.folder import Store
from tutor.store.scratch import HalfTyped
from tutor.store.shelf import Change, fingerprint


def own_paths(store: Store) -> list[Path]:
    """The learner's problem files, as they will be once every change that is waiting has been written."""
    written, waiting = problem_files(store.shelf.folder), _waiting(store)
    new = [path for path in waiting if path not in written]
    removed = {path for path, change in waiting.items() if change.text is None}
    return [path for path in (*new, *written) if path not in removed]


def givens_at(store: Store, path: Path) -> Givens:
    """Reads the givens of a problem file, even if it is still waiting to be written. Raises InputError."""
    change = _waiting(store).get(path)
    return from_toml(change.text) if change and change.text else read_file(path)


def _waiting(store: Store) -> dict[Path, Change]:
    """The latest change to each file that could not be written yet."""
    return {change.path: change for change in store.shelf.waiting}


class ShelvedProblem:
    def __init__(self, store: Store, problem: Problem, file: Change) -> None:
        """`file` is its path and text, as last read or written."""
        self._store, self.problem, self._file = store, problem, file
        self._page = self._page_of_working()

    @classmethod
    def opened(cls, store: Store, path: Path) -> Self:
        """Opens the problem at this path, even if its file is still waiting to be written. Raises InputError."""
        if change := _waiting(store).get(path):
            return cls(store, own(givens_at(store, path), path.stem), change)
        return cls(store, load(str(path)), Change(path, store.shelf.read(path)))

    @classmethod
    def new(cls, store: Store, givens: Givens) -> Self:
        file = Change(store.shelf.free_path(givens.title), to_toml(givens))
        store.change_problem(file)
        return cls(store, own(givens), file)

    @property
    def path(self) -> Path:
        return self._file.path

    @property
    def is_own(self) -> bool:
        """Whether it is the learner's own, and not one of the examples."""
        return self.path.parent == self._store.shelf.folder

    def whole_sheet(self) -> Worksheet:
        """Returns the sheet with all the working, even if the file asks for only a part of it."""
        asked = self.problem.givens.asked
        return (self.problem.asking([]) if asked else self.problem).having([*asked, *self.working()]).sheet

    def change(self, givens: Givens) -> None:
        """Saves an edit, and keeps the file's comments. An example is left as it is, and the learner gets a copy."""
        from tutor.problems.editing import edited_toml  # its library is slow to load

        working, was_own = self.working(), self.is_own
        old = self._file.text or ""
        text = edited_toml(old.removeprefix("\ufeff"), givens)
        path = self.path if was_own else self._store.shelf.free_path(givens.title)
        self._file = Change(path, text, replaces=old if was_own else None)
        self._store.change_problem(self._file)
        self.problem = own(givens, self.problem.title)
        old_page = self._page
        self._page = f"{self._name}@{fingerprint(givens)}"
        if working and self._page != old_page:
            moved = [Typed(old_page, changes(working, {}))] if was_own and self.path == path else []
            self._store.record(Typed(self._page, working), *moved)

    def delete(self) -> None:
        assert self.is_own
        self.keep_working(changes(self.working(), {}))
        self._store.change_problem(Change(self.path, None))

    def working(self) -> dict[str, str]:
        """Returns the values that the learner has typed, by step id."""
        return fields_of(self._store, self._page)

    def keep_working(self, changed: dict[str, str]) -> None:
        """Saves only the values that have changed, so that those typed in another terminal stay.

        Empty text clears one.
        """
        if changed:
            self._store.record(Typed(self._page, changed))

    def half_typed(self) -> HalfTyped:
        return HalfTyped(self._store.scratch, self._name)

    @property
    def _name(self) -> str:
        return f"{'own' if self.is_own else 'example'}-{printable(self.path.stem)}"

    def _page_of_working(self) -> str:
        """Returns the name under which the typed working is stored.

        The working follows the problem if a merge renames its file, and the file if the problem is edited by hand.
        """
        about, pages = fingerprint(self.problem.givens), self._store.progress().typed
        if (usual := f"{self._name}@{about}") in pages:
            return usual
        of_the_problem = [page for page in pages if self.is_own and page.startswith("own-") and page.endswith(about)]
        of_the_file = (page for page in pages_named(self._store, self._name) if not self._is_another_problems(page))
        return next(iter(of_the_problem), None) or next(of_the_file, usual)

    def _is_another_problems(self, page: str) -> bool:
        if not self.is_own:
            return False
        for path in problem_files(self._store.shelf.folder):
            with suppress(InputError):
                if page.endswith(fingerprint(read_file(path))):
                    return True
        return False
