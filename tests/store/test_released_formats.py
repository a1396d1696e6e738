"""Folders and exports that were written by the releases of formats 2 to 4. The `write_format_N.py` files say how."""

import json
import shutil
from contextlib import suppress
from datetime import date
from pathlib import Path

import pytest

from tests.support.exams import solved, whole_stem
from tests.support.folders import Killed, answer, contents, disk_full, journal_lines, lock_held, send, terminal, totals
from tutor.practice.exam.held import unfinished_paper
from tutor.practice.exam.setter import Plan
from tutor.practice.exam.sitting import Sitting
from tutor.practice.run import unfinished
from tutor.store import journal
from tutor.store.events import MinutesChosen
from tutor.store.folder import Store
from tutor.store.papers import Given

HERE = Path(__file__).parent
FORMAT_2, FORMAT_3, FORMAT_4 = RELEASED = [HERE / f"format-{version}" for version in (2, 3, 4)]
LEAST_STEPS = {FORMAT_2: 11, FORMAT_3: 11, FORMAT_4: 8}
FILES = ("journal.jsonl", "journal.copy")


def stats_of(folder):
    return json.loads(folder.with_suffix(".stats.json").read_text())


STATS = stats_of(FORMAT_2)


@pytest.fixture(autouse=True)
def on_a_later_day(monkeypatch, clock):
    monkeypatch.setattr(Store, "today", property(lambda _: clock.time.date()))


@pytest.fixture
def old(home):
    return shutil.copytree(FORMAT_2, home)


def holds_all_of(new, old):
    """Returns whether two JSON values are equal, apart from keys that only the new one has."""
    if isinstance(old, dict):
        return all(key in new and holds_all_of(new[key], value) for key, value in old.items())
    if isinstance(old, list):
        return len(new) == len(old) and all(map(holds_all_of, new, old))
    return new == old


def versions(home):
    return [json.loads((home / name).read_bytes().splitlines()[0])["version"] for name in FILES]


@pytest.mark.parametrize("folder", RELEASED, ids=lambda folder: folder.name)
def test_stats_is_just_as_that_release_printed_it(folder, home, cli):
    shutil.copytree(folder, home)
    assert stats_of(folder)["steps_answered"] >= LEAST_STEPS[folder]
    assert cli("stats", "--json") == cli("stats", "--json") == (0, stats_of(folder), "")


@pytest.mark.parametrize("folder", RELEASED, ids=lambda folder: folder.name)
def test_its_export_is_imported_whole_and_adds_nothing_to_its_own_folder(folder, cli, home, tmp_path):
    assert cli("import", folder.with_suffix(".export"))[0] == 0
    assert cli("stats", "--json")[1] == stats_of(folder)
    assert send(shutil.copytree(folder, tmp_path / "old"), home).new_events == 0


@pytest.mark.parametrize("folder", RELEASED, ids=lambda folder: folder.name)
def test_no_field_of_any_line_is_dropped_in_reading(folder):
    written_again = journal.encode(journal.decode(journal.Journal(folder).read().lines))
    for old, new in zip(journal_lines(folder)[1:], map(json.loads, written_again.splitlines()), strict=True):
        assert holds_all_of(new, old)


@pytest.mark.parametrize("left", [[*FILES, "progress.json"], FILES, ["progress.json"]])
def test_all_that_format_4_added_opens_from_the_journal_or_the_snapshot(home, session, left):
    home.mkdir()
    for name in left:
        shutil.copy(FORMAT_4 / name, home)
    progress, day = session.store.progress(), date(2027, 1, 3)
    assert (progress.beyond_gate, progress.lessons["perceptron"].seconds, len(progress.shown)) == (True, 40, 5)
    # Of the 40 seconds of reading, 25 were on a finished problem.
    assert (progress.reviews[day].seconds, progress.tally(["optimisers.momentum"]).seconds) == (40, 25)
    # Two questions were answered, but the key of one had been seen before.
    assert ([record.answered for record in progress.papers.values()], progress.days[day].questions) == ([2], 1)
    paper = unfinished_paper(session.store)
    assert (paper.tailored, paper.questions[1].notation) == (True, "layers")
    assert (paper.responses[0].picked, paper.responses[0].before) == ([3], Given())


def test_the_papers_of_format_4_can_be_shown_and_the_open_one_finished(home, session):
    shutil.copytree(FORMAT_4, home)
    (fixed,) = map(session.store.paper, session.store.progress().papers)
    assert [question.met for question in fixed.questions] == [True] + [False] * 8
    assert all(question.credit.startswith("GATE DA") for question in fixed.questions)
    sitting = Sitting.open(session, Plan())
    assert all(map(whole_stem, [*fixed.questions, *sitting.paper.questions]))
    sitting.go(1)
    sitting.type(solved(sitting.question))
    sitting.submit()
    record = session.store.progress().papers[sitting.paper.id]
    assert record.thirds == 3 * record.out_of


def test_every_unfinished_drill_goes_on_from_its_answers_to_the_end(home, session):
    shutil.copytree(FORMAT_3, home)
    drills = unfinished(session.store)
    assert len(drills) == 3
    for saved in drills:
        assert session.resume(saved)
        assert session.drill.place[0] > 1
        answer(session, 99)
        assert session.drill.step is None


def test_an_open_paper_can_be_sat_for_full_marks(home, session):
    shutil.copytree(FORMAT_3, home)
    sitting = Sitting.open(session, Plan())
    assert (sitting.paper.seed, len(sitting.paper.questions)) == (2, 15)
    for index, question in enumerate(sitting.paper.questions):
        sitting.go(index)
        if question.options:
            for option in solved(question):
                sitting.pick(option)
        else:
            sitting.type(solved(question))
    sitting.submit()
    record = session.store.progress().papers[sitting.paper.id]
    assert record.thirds == 3 * record.out_of


def test_its_paper_opens_and_its_drill_goes_on(old, session):
    assert [len(session.store.paper(id).questions) for id in session.store.progress().papers] == [1]
    assert session.resume(*unfinished(session.store))
    answer(session)
    assert (session.drill.place[0], totals(old).steps) == (3, STATS["steps_answered"] + 1)


def test_the_first_save_raises_the_version_and_keeps_every_line(old, session):
    session.store.record(MinutesChosen(30))
    assert (versions(old), json.loads((old / "progress.json").read_bytes())["version"]) == ([4, 4], 4)
    assert journal_lines(old)[1:-1] == journal_lines(FORMAT_2)[1:]
    assert session.store.close() == ""
    assert contents(old).keys() - contents(FORMAT_2).keys() <= {Path("lock")}


def test_a_save_beside_a_stuck_terminal_raises_the_version_too(old, session, monkeypatch):
    monkeypatch.setattr("tutor.store.folder.LONG_WAIT", 0)
    with lock_held(old):
        session.store.record(MinutesChosen(30))
        assert session.store.close() == ""
    assert (versions(old), Store(old).progress().round_minutes) == ([4, 4], 30)


@pytest.mark.parametrize("room", [0, 20, 33, 35, 50, 68, 70, 100, 200, 250])
def test_a_kill_loses_nothing_and_never_leaves_a_new_line_under_an_old_header(old, session, cli, room):
    session.store.progress()
    with suppress(Killed), disk_full(room, Killed()):
        session.store.record(MinutesChosen(30))
    has_grown = any((old / name).stat().st_size > (FORMAT_2 / name).stat().st_size for name in FILES)
    assert versions(old) == [4, 4] or not has_grown
    Store(old).record(MinutesChosen(45))
    assert (cli("stats", "--json"), versions(old)) == ((0, STATS, ""), [4, 4])
    assert not list(old.glob("*damaged*"))


def test_two_terminals_that_opened_it_both_save(old, clock):
    one, other = terminal(old, clock), terminal(old, clock, 1)
    one.practise("parameters.width", 1)
    other.practise("parameters.width", 2)
    for session in (one, other, one):
        answer(session)
    assert (totals(old).steps, one.store.notice, other.store.notice) == (STATS["steps_answered"] + 3, "", "")
