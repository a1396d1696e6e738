"""One data folder, and what can go wrong with it."""

import errno
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests.support import kills
from tests.support.exams import solved
from tests.support.folders import (
    answer,
    contents,
    disk_full,
    from_the_journal,
    journal_lines,
    lock_held,
    send,
    solve,
    terminal,
    totals,
)
from tutor.practice.exam.held import unfinished_paper
from tutor.practice.exam.setter import Plan
from tutor.practice.exam.sitting import Sitting
from tutor.practice.run import unfinished
from tutor.store import journal, loading
from tutor.store.folder import Store

DAMAGE = [None, b"", b"{}", b'{"version": 2, "progress": {"for', b"\xff\xfe", b"[]"]
SIXTY_MISSES = """
from random import Random
from tutor.practice.session import Session
from tutor.store.folder import Store, default_folder

session = Session(Store(default_folder()), Random())
session.practise("forward.relu", 1)
for _ in range(60):
    session.submit("=98765")
assert not session.store.close()
"""


def spoil(path, damage):
    path.unlink() if damage is None else path.write_bytes(damage)


def test_each_answer_is_in_the_journal_as_it_was_typed(session, home):
    session.practise("forward.relu", seed=1)
    typed = ["what?", "98765", " 1/3 + 1e5", "（７７７）"]
    for text in typed:
        session.submit(text)
    assert [line["typed"] for line in journal_lines(home) if "typed" in line] == typed


def test_saving_only_ever_appends(session, home):
    solve(session)
    before = (home / "journal.jsonl").read_bytes()
    solve(session)
    session.store.reset_all()
    after = (home / "journal.jsonl").read_bytes()
    assert (after.startswith(before), len(after) > len(before), totals(home).steps) == (True, True, 0)


def test_two_processes_at_once_lose_nothing(home):
    copies = [subprocess.Popen([sys.executable, "-c", SIXTY_MISSES]) for _ in range(2)]
    assert [copy.wait() for copy in copies] == [0, 0]
    assert totals(home).misses == 120


@pytest.mark.parametrize("damage", DAMAGE)
@pytest.mark.parametrize("name", ["progress.json", "journal.jsonl", "journal.copy"])
@pytest.mark.parametrize("running", [False, True])
def test_any_one_file_can_be_lost(session, new_session, home, name, damage, running):
    session.practise("forward.relu", seed=1)
    answer(session, 3)
    spoil(home / name, damage)
    session = session if running else new_session()
    session.practise("forward.relu")
    answer(session)
    session.store.close()
    assert (totals(home).steps, session.drill.place[0]) == (4, 4)
    assert (home / "journal.jsonl").read_bytes() == (home / "journal.copy").read_bytes()
    assert (from_the_journal(home).tally(["forward.relu"]).steps, Store(home).notice) == (4, "")


def test_stats_gives_the_figures_and_mentions_a_torn_snapshot_once(session, home, cli):
    solve(session)
    figures = cli("stats", "--json")[1]
    (home / "progress.json").write_text('{"version":2,"ma')
    status, out, said = cli("stats", "--json")
    assert (status, out, "progress.json was damaged" in said) == (0, figures, True)
    assert cli("stats", "--json") == (0, figures, "")
    assert (home / "progress.json.damaged-1").read_text() == '{"version":2,"ma'


def test_a_changed_figure_in_the_snapshot_is_noticed(session, home):
    solve(session)
    session.store.close()
    text = (home / "progress.json").read_text()
    assert '"problems":1' in text
    (home / "progress.json").write_text(text.replace('"problems":1', '"problems":7'))
    assert totals(home).problems == 1


def test_a_line_that_is_damaged_in_each_file_is_taken_from_the_other(session, home):
    solve(session)
    steps = totals(home).steps
    for name, line in (("journal.jsonl", 3), ("journal.copy", 5)):
        lines = (home / name).read_bytes().splitlines(keepends=True)
        lines[line] = b"\0" * 40 + lines[line][40:]
        (home / name).write_bytes(b"".join(lines))
    (home / "progress.json").unlink()
    store = Store(home)
    assert (store.progress().tally(["forward.relu"]).steps, "repaired" in store.notice) == (steps, True)
    assert (home / "journal.jsonl.damaged-1").exists()
    assert len(journal_lines(home)) == steps + 3  # with the header, the beginning and the end


def test_a_snapshot_without_its_journal_is_kept_and_does_not_count_twice_in_a_merge(session, home, tmp_path, clock):
    solve(session)
    session.store.close()
    steps, moved = totals(home).steps, tmp_path / "moved"
    moved.mkdir()
    shutil.copy(home / "progress.json", moved)
    there = terminal(moved, clock)
    there.practise("forward.sigmoid", 1)
    answer(there, 2)
    assert "recovered" in there.store.notice
    send(home, moved)
    send(moved, home)
    assert totals(moved).steps == totals(home).steps == steps + 2


def test_an_open_app_loses_nothing_if_the_whole_journal_is_deleted(session, home):
    session.practise("backprop.chain", 2)
    answer(session, 6)
    for path in home.glob("journal.*"):
        path.unlink()
    answer(session)
    assert (totals(home).steps, from_the_journal(home).tally(["backprop.chain"]).steps) == (7, 7)


def test_damage_in_the_middle_of_one_file_is_repaired_as_the_app_ends(session, home):
    solve(session)
    data = (home / "journal.copy").read_bytes()
    (home / "journal.copy").write_bytes(data[:300] + bytes(50) + data[350:])
    session.store.close()
    assert (home / "journal.copy").read_bytes() == data


def test_an_older_snapshot_is_brought_up_to_date(session, home):
    solve(session)
    session.store.close()
    older = (home / "progress.json").read_bytes()
    solve(session)
    session.store.close()
    (home / "progress.json").write_bytes(older)
    assert totals(home).problems == 2


def test_a_start_reads_only_the_end_of_the_journal(session, home, monkeypatch):
    for _ in range(20):
        solve(session)
    monkeypatch.setattr(journal.Journal, "read", lambda _: pytest.fail("the whole journal was read"))
    later = Store(home)
    assert later.progress() == session.store.progress()


def test_a_long_rebuild_shows_how_far_it_is(session, home, monkeypatch):
    solve(session)
    (home / "progress.json").unlink()
    monkeypatch.setattr(loading, "_LONG", 100)
    shares = []
    Store(home, meter=shares.append).progress()
    assert (shares == sorted(set(shares)), len(shares) >= 10, shares[-1]) == (True, True, 1)


@pytest.mark.parametrize("name", ["progress.json", "journal.jsonl"])
def test_a_file_from_a_newer_version_is_left_untouched(session, home, cli, name):
    home.mkdir()
    (home / name).write_text('{"version": 99, "skills": []}\n')
    solve(session)
    assert {path.name for path in contents(home)} - {"lock"} == {name}
    assert (home / name).read_text() == '{"version": 99, "skills": []}\n'
    assert "Not saved yet" in session.store.notice
    assert "newer" in session.store.notice
    assert cli("stats")[0] == 2


def test_a_folder_that_cannot_be_used_gets_one_line_and_is_saved_to_once_it_can_be(session, home, cli):
    home.write_text("a file stands where the folder should be")
    assert cli("stats") == (2, "", "nn-tutor: Your progress can't be read: not a directory.\n")
    solve(session)
    assert (session.store.progress().tally(["forward.relu"]).problems, session.store.is_behind) == (1, True)
    home.unlink()
    session.store.save()
    assert (totals(home).problems, session.store.notice) == (1, "")


@pytest.mark.parametrize("room", [0, 30, 400, 700])
def test_steps_answered_while_the_disk_is_full_are_saved_once_it_is_freed(session, home, room):
    session.practise("backprop.chain", seed=2)
    answer(session, 2)
    with disk_full(room):
        answer(session, 7)
        session.practise("forward.relu", 1)  # a change of screen does not clear the notice
        assert "no space left" in session.store.notice
    assert "no space left" in session.store.notice
    answer(session)
    assert (totals(home).steps, session.store.notice) == (10, "")
    assert Store(home).progress() == from_the_journal(home)
    assert not list(home.glob("*damaged*"))


def test_a_paper_submitted_while_the_disk_is_full_stays_submitted(session, home):
    sitting = Sitting.open(session, Plan(sources=["parameters.total"], questions=3, seed=1))
    sitting.go(next(index for index, each in enumerate(sitting.paper.questions) if each.kind == "NAT"))
    with disk_full():
        sitting.type(solved(sitting.question))
        sitting.submit()
        assert (unfinished_paper(session.store), session.store.paper(sitting.paper.id)) == (None, sitting.paper)
    assert session.store.close() == ""
    assert (unfinished_paper(Store(home)), totals(home).correct) == (None, 1)


def test_what_is_still_unsaved_at_the_end_is_reported(session):
    with disk_full():
        solve(session)
        assert session.store.close() == "no space left on device"


def test_a_held_lock_is_waited_for_only_once_and_loses_nothing(session, home, monkeypatch):
    monkeypatch.setattr("tutor.store.folder.LONG_WAIT", 0.05)
    session.practise("forward.relu", 1)
    with lock_held(home):
        answer(session)
        with monkeypatch.context() as patched:
            patched.setattr("time.sleep", lambda _: pytest.fail("typing was held up"))
            answer(session, 3)
        assert "has locked" in session.store.notice
        assert session.store.close() == ""
    assert totals(home).steps == 4


def test_saving_works_where_the_file_system_has_no_flock(session, home, monkeypatch):
    def missing(*_):
        raise OSError(errno.ENOSYS, "Function not implemented")

    monkeypatch.setattr("fcntl.flock", missing)
    solve(session)
    assert (totals(home).problems, session.store.notice) == (1, "")


def test_a_replace_that_is_blocked_for_a_moment_is_tried_again(session, home, monkeypatch):
    really_replace, refusals = Path.replace, [PermissionError(), PermissionError()]

    def replace(path, target):
        if refusals:
            raise refusals.pop()
        return really_replace(path, target)

    monkeypatch.setattr(Path, "replace", replace)
    session.practise("forward.relu", 1)
    answer(session)
    assert ((home / "progress.json").exists(), refusals) == (True, [])


def test_a_kill_of_the_app_loses_no_step_that_it_showed(home):
    assert list(kills.faults(home, 2)) == []


def test_reading_makes_no_folder(cli, home):
    assert (cli("stats")[0], cli("export")[0], home.exists()) == (0, 0, False)


def test_files_are_private(session, home):
    solve(session)
    session.run.keep_half_typed("z", "1")
    assert {path.stat().st_mode & 0o077 for path in (home, *home.rglob("*"))} == {0}


def test_a_problem_that_can_no_longer_be_opened_is_set_aside_once(session, new_session, home):
    session.practise("softmax.jacobian", 1)
    answer(session)
    for name in ("journal.jsonl", "journal.copy"):
        (home / name).write_bytes((home / name).read_bytes().replace(b"jacobian", b"vanished"))
    (home / "progress.json").unlink()
    later = new_session()
    assert not later.resume(*unfinished(later.store))
    assert ("set aside" in later.store.notice, unfinished(Store(home)), totals(home).steps) == (True, [], 1)
