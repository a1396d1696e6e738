"""What is typed on a page of fields: the draft of a form, or the values in Check my working.

A page's name has two parts, such as `new-network@1f3a`, since two machines may each have a page of the same sort.
"""

from collections.abc import Mapping
from secrets import token_hex

from tutor.practice.problem import OWN
from tutor.problems.givens import Givens
from tutor.store.events import Typed
from tutor.store.folder import Store
from tutor.store.scratch import HalfTyped
from tutor.store.shelf import fingerprint


def pages_named(store: Store, name: str) -> list[str]:
    """Returns the full names of the pages of this sort, latest first."""
    return [page for page in reversed(store.progress().typed) if page.rpartition("@")[0] == name]


def fields_of(store: Store, page: str) -> dict[str, str]:
    return dict(store.progress().typed.get(page, {}))


def draft_of_a_new(kind: str) -> str:
    return f"new-{kind}"


def draft_of_an_edit(givens: Givens) -> str:
    return f"edit-{OWN}-{fingerprint(givens)}"


def has_a_draft(store: Store, name: str) -> bool:
    return any(fields_of(store, page) for page in pages_named(store, name))


def changes(before: Mapping[str, str], after: Mapping[str, str]) -> dict[str, str]:
    return {name: after.get(name, "") for name in {**before, **after} if before.get(name) != after.get(name)}


class Draft:
    """A form that is not yet saved. If another terminal changes it meanwhile, the two are kept apart."""

    def __init__(self, store: Store, name: str) -> None:
        self._store, self._name = store, name
        self._page = next(iter(pages_named(store, name)), self._new_page())
        self._saved = fields_of(store, self._page)
        self._half_typed = HalfTyped(store.scratch, name)

    @property
    def fields(self) -> dict[str, str]:
        """The texts of the fields as they were left, with any that was half typed."""
        half_typed = self._half_typed
        return self._saved | ({half_typed.place: half_typed.text} if half_typed.text and self.exists else {})

    @property
    def exists(self) -> bool:
        return bool(self._saved)

    def keep_half_typed(self, field: str, text: str) -> None:
        self._half_typed.keep(field, text if self.exists and text != self._saved.get(field) else "")

    def keep(self, fields: dict[str, str]) -> None:
        if fields != self._saved and (event := self._change_to(fields)):
            self._store.record(event)
        self._half_typed.keep("", "")

    def drop_once_saved(self, fields: dict[str, str]) -> None:
        """The draft stays for as long as the problem's file can't be written."""
        if not (waiting := self._store.shelf.waiting):
            self.keep({})
            return
        latest = waiting[-1]
        self.keep(fields)
        if latest in waiting:
            latest.then = [Typed(self._page, changes(fields, {}))]
        else:
            self.keep({})

    def _change_to(self, fields: dict[str, str]) -> Typed | None:
        if fields_of(self._store, self._page) != self._saved:
            self._page, self._saved = self._new_page(), {}
        changed, self._saved = changes(self._saved, fields), fields
        return Typed(self._page, changed) if changed else None

    def _new_page(self) -> str:
        return f"{self._name}@{token_hex(4)}"
