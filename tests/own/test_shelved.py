"""A problem on the shelf, as its file is edited in the app and by hand."""

import pytest
from msgspec.structs import replace

from tests.support.sheets import CASES
from tutor.practice.own.shelved import ShelvedProblem


@pytest.fixture
def path(home):
    (home / "problems").mkdir(parents=True)
    text = "\ufeff# From my notes\n" + (CASES / "chain-relu.toml").read_text(encoding="utf-8")
    (home / "problems/mine.toml").write_text(text, encoding="utf-8", newline="\r\n")
    return home / "problems/mine.toml"


def test_an_edit_keeps_the_comments_and_the_working(session, path):
    kept = ShelvedProblem.opened(session.store, path)
    kept.keep_working({"loss": "0.5"})
    kept.change(replace(kept.problem.givens, delta_sign=-1))
    again = ShelvedProblem.opened(session.store, path)
    assert (again.problem.givens.delta_sign, again.working()) == (-1, {"loss": "0.5"})
    assert (list(path.parent.iterdir()), "# From my notes" in path.read_text(encoding="utf-8")) == ([path], True)


def test_the_working_stays_when_the_file_is_edited_by_hand(session, path):
    ShelvedProblem.opened(session.store, path).keep_working({"loss": "0.5"})
    path.write_bytes(path.read_bytes().replace(b"eta = 0.1", b"eta = 0.2"))
    again = ShelvedProblem.opened(session.store, path)
    assert (again.problem.givens.eta, again.working()) == (0.2, {"loss": "0.5"})
