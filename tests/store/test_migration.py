"""Folders that were written by format 1's release, commit 2b2a430. `write_format_1.py` says how."""

import json
import shutil
from contextlib import suppress
from datetime import date
from itertools import count
from pathlib import Path

import pytest

from tests.support.exams import solved
from tests.support.folders import Killed, answer, contents, disk_full, lock_held, send, solve, terminal, totals
from tutor.practice.exam.held import unfinished_paper
from tutor.practice.exam.setter import Plan
from tutor.practice.exam.sitting import Sitting
from tutor.practice.own.pages import Draft
from tutor.practice.own.shelved import ShelvedProblem
from tutor.practice.run import unfinished
from tutor.store.folder import Store
from tutor.store.records import Tally

HERE = Path(__file__).parent
OLD, STATS = HERE / "format-1", json.loads((HERE / "format-1.stats.json").read_text())


@pytest.fixture(autouse=True)
def on_a_later_day(monkeypatch, clock):
    monkeypatch.setattr(Store, "today", property(lambda _: clock.time.date()))


@pytest.fixture
def old(home):
    return shutil.copytree(OLD, home)


@pytest.fixture
def whole(tmp_path):
    """The progress that an undisturbed migration gives."""
    return Store(shutil.copytree(OLD, tmp_path / "undisturbed")).progress()


def old_file(name):
    return json.loads((OLD / name).read_text(encoding="utf-8"))


def test_stats_is_just_as_that_release_printed_it(old, cli):
    assert len(STATS["days"]) > 70
    assert cli("stats", "--json") == cli("stats", "--json") == (0, STATS, "")
    (old / "progress.json").unlink()
    assert cli("stats", "--json")[1] == STATS


def test_the_notebook_and_settings_open_whole(old, session):
    progress, before = session.store.progress(), old_file("progress.json")
    notebook = {id: (each.latest, list(map(str, each.avoided_on))) for id, each in progress.mistakes.items()}
    assert notebook == {id: (each["latest"], each["avoided_on"]) for id, each in before["mistakes"].items()} != {}
    assert (progress.theme, progress.exam_day, progress.missed) == ("light", date(2040, 2, 6), set(before["missed"]))
    assert progress.review_on(date.fromisoformat(before["review"]["day"])).rounds == before["review"]["rounds"] == 1


def test_unfinished_drills_go_on_and_their_steps_are_not_counted_again(old, session):
    places = []
    for saved in unfinished(session.store):
        assert session.resume(saved)
        places.append((session.drill.problem.skill, session.drill.place[0], len(session.drill.attempt.misses)))
    assert places == [("forward.relu", 3, 0), ("backprop.chain", 1, 1)]
    session.practise("forward.relu", 3)
    answer(session)
    assert (session.drill.place[0], totals(old).steps) == (4, STATS["steps_answered"] + 1)


def test_papers_open_whole(old, session):
    (id,) = session.store.progress().papers
    finished, sitting = session.store.paper(id), Sitting.open(session, Plan())
    for paper, name in ((finished, f"papers/{id}.json"), (sitting.paper, "exam.json")):
        before = old_file(name)
        assert paper.answers == [(each.get("picked", []), each.get("typed", "")) for each in before["responses"]]
        assert (paper.at, paper.elapsed, paper.silence) == (before["at"], before["elapsed"], 0)
    sitting.submit()
    assert totals(old).correct == STATS["correct"] + 2


def test_own_problems_their_working_and_drafts_open_whole(old, session):
    kept = ShelvedProblem.opened(session.store, old / "problems/sheet-3.toml")
    assert (kept.problem.title, kept.working()) == ("Sheet 3", {"z.1.1": "6", "a.1.1": "0.5"})
    assert Draft(session.store, "new-count").fields == {"title": "A draft"}


def test_the_old_files_are_kept_as_they_were(old, session):
    session.store.progress()
    assert contents(old / "format-1") == {path: data for path, data in contents(OLD).items() if path.suffix != ".toml"}


def test_a_smaller_folder_opens_whole(session, home):
    shutil.copytree(HERE / "format-1-small", home)
    progress = session.store.progress()
    assert progress.tally(progress.skills) == Tally(steps=8, first_tries=6, hints=1, misses=1, problems=1, seconds=100)
    assert (progress.mistakes["bias-dropped"].count, progress.theme) == (1, "light")
    assert session.resume(*unfinished(session.store))
    assert (session.drill.step.id, session.drill.earned.shown("a.1.1")) == ("loss", "1")
    papers = [unfinished_paper(session.store), *map(session.store.paper, progress.papers)]
    assert [(len(paper.questions), paper.responses[0].marked) for paper in papers] == [(3, True), (3, False)]
    assert all(solved(question) == question.keys for paper in papers for question in paper.questions if question.keys)


@pytest.mark.parametrize("room", [0, 10, 5_000, 20_000, 35_000, 50_000, 70_000])
def test_a_kill_while_it_writes_loses_nothing(old, whole, room):
    with pytest.raises(Killed), disk_full(room, Killed()):
        Store(old).progress()
    assert Store(old).progress() == whole


@pytest.mark.parametrize("copy_is_behind", [False, True])
def test_a_kill_before_any_file_is_moved_loses_nothing(tmp_path, whole, monkeypatch, copy_is_behind):
    really_rename = Path.rename
    for allowed in count():
        home, moved = shutil.copytree(OLD, tmp_path / str(allowed)), count()
        if copy_is_behind:
            (home / "progress.copy").write_bytes((home / "progress.copy").read_bytes().replace(b"light", b"dark"))

        def rename(path, target, allowed=allowed, moved=moved):
            if next(moved) == allowed:
                raise Killed
            return really_rename(path, target)

        with monkeypatch.context() as patched, suppress(Killed):
            patched.setattr(Path, "rename", rename)
            Store(home).progress()
            break
        assert Store(home).progress() == whole
    assert allowed == 8


@pytest.mark.parametrize("trouble", [lambda _: disk_full(), lock_held])
def test_it_opens_even_while_it_cannot_be_written(old, session, trouble):
    with trouble(old):
        solve(session, "parameters.part")
        assert session.store.progress().tally(STATS["skills"]).problems == STATS["problems_finished"] + 1
    session.store.save()
    assert totals(old).problems == STATS["problems_finished"] + 1


@pytest.mark.parametrize("damage", [None, b"{}", b'{"version":1,"skills":{"f', b'{"skills":{"f'])
def test_the_good_copy_stands_in_for_a_lost_progress_file(old, cli, damage):
    (old / "progress.json").unlink() if damage is None else (old / "progress.json").write_bytes(damage)
    assert cli("stats", "--json")[1] == STATS
    assert cli("stats", "--json") == (0, STATS, "")


def test_a_torn_drill_is_mentioned_once(old, cli):
    next(old.glob("drills/forward*")).write_text('{"skill":"forw')
    assert "forward.relu" in cli("stats")[2]
    assert (cli("stats")[2], len(unfinished(Store(old)))) == ("", 1)


def test_a_paper_whose_place_is_out_of_range_keeps_its_responses(old, session):
    (old / "exam.json").write_text(json.dumps(old_file("exam.json") | {"at": 99}))
    sitting = Sitting.open(session, Plan())
    assert (sitting.paper.at, sitting.paper.id) == (0, old_file("exam.json")["id"])


@pytest.mark.parametrize("theme", [b"light", b"dark"])
def test_one_old_folder_on_two_machines_counts_once_even_if_one_has_changed(old, tmp_path, clock, theme):
    other = shutil.copytree(OLD, tmp_path / "other")
    (other / "progress.json").write_bytes((other / "progress.json").read_bytes().replace(b"light", theme))
    solve(terminal(other, clock), "parameters.part")
    send(other, old)
    assert totals(old).problems == STATS["problems_finished"] + 1


def test_two_old_histories_add_up_in_either_order(old, tmp_path):
    other = shutil.copytree(HERE / "format-1-small", tmp_path / "other")
    send(other, old)
    send(old, other)
    assert Store(old).progress() == Store(other).progress()
    assert (totals(old).steps, len(unfinished(Store(old)))) == (STATS["steps_answered"] + 8, 3)
