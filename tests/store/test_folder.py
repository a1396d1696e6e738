import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests.benchmarks import kills
from tests.support.exams import solved
from tutor.store.folder import Store
from tutor.store.records import Tally

COUNT_TO_60 = """
from random import Random
from tutor.practice.session import Session
from tutor.store.folder import Store, default_folder

session = Session(Store(default_folder()), Random())
session.practise("forward.relu", 1)
for _ in range(60):
    session.submit("98765")
"""


def work(session):
    session.practise("forward.relu", seed=1)
    session.submit("98765")


def test_two_copies_at_once_lose_nothing(home):
    copies = [subprocess.Popen([sys.executable, "-c", COUNT_TO_60]) for _ in range(2)]
    assert [copy.wait() for copy in copies] == [0, 0]
    assert Store(home).progress().tally(["forward.relu"]).misses == 120


@pytest.mark.parametrize("damage", [b"", b'{"version": 1, "skills": {"for', b"\xff\xfe", b'{"skills": 3}', b"[]"])
def test_a_damaged_file_is_set_aside_and_the_learner_told(session, home, damage):
    home.mkdir()
    (home / "progress.json").write_bytes(damage)
    work(session)
    assert (home / "progress.json.damaged-1").read_bytes() == damage
    assert "damaged" in session.store.notice
    assert session.store.progress().tally(["forward.relu"]).misses == 1


def test_the_last_good_copy_takes_a_damaged_files_place(session, home):
    work(session)
    (home / "progress.json").write_text("{")
    assert session.store.progress().tally(["forward.relu"]).misses == 1
    session.submit("98764")
    assert "last good copy restored" in session.store.notice
    assert Store(home).progress().tally(["forward.relu"]).misses == 2
    assert (home / "progress.json.damaged-1").read_text() == "{"


def test_a_file_from_a_newer_version_is_left_untouched(session, home, cli):
    home.mkdir()
    (home / "progress.json").write_text('{"version": 99, "skills": []}')
    work(session)
    assert (home / "progress.json").read_text() == '{"version": 99, "skills": []}'
    assert "Not being saved" in session.store.notice
    assert cli("stats")[0] == 2


def test_practice_goes_on_where_nothing_can_be_saved(session, home):
    home.write_text("a file stands where the folder should be")
    work(session)
    assert session.drill.marked[0].mark.verdict == "wrong"
    assert "Not being saved" in session.store.notice


def test_a_failed_write_leaves_the_last_good_file(session, home, monkeypatch):
    work(session)
    before = (home / "progress.json").read_bytes()

    def disk_full(_):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr("os.fsync", disk_full)
    session.submit("98765")
    assert (home / "progress.json").read_bytes() == before
    assert "No space left" in session.store.notice


def test_a_kill_loses_no_reported_step(home):
    assert list(kills.faults(home, 8)) == []


def test_files_are_private(session, home):
    work(session)
    assert {path.stat().st_mode & 0o077 for path in (home, *home.rglob("*"))} == {0}


def test_a_version_1_folder_opens_whole(session, home):
    shutil.copytree(Path(__file__).with_name("version-1"), home)
    progress = session.store.progress()
    assert progress.tally(progress.skills) == Tally(steps=8, first_tries=6, hints=1, misses=1, problems=1, seconds=100)
    assert (progress.mistakes["bias-dropped"].count, progress.theme) == (1, "light")
    assert session.resume(*session.store.unfinished())
    assert (session.drill.step.id, session.drill.earned.shown("a.1.1")) == ("loss", "1")
    papers = [session.store.open_paper(), *map(session.store.paper, progress.papers)]
    assert [(len(paper.questions), paper.responses[0].marked) for paper in papers] == [(3, True), (3, False)]
    assert all(solved(question) == question.keys for paper in papers for question in paper.questions if question.keys)


def test_old_days_move_to_a_file_of_their_own_and_none_is_lost(session, home, clock, cli):
    for _ in range(75):
        work(session)
        clock.advance(days=1)
    assert len(session.store.progress().days) < 45
    days = cli("stats", "--json")[1]["days"]
    assert (len(days), sum(day["misses"] for day in days.values())) == (75, 75)
