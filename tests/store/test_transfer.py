"""`nn-tutor export` and `import`."""

import io
import json
import os
import shutil
import subprocess
import sys
from base64 import b64encode
from datetime import date, timedelta
from pathlib import Path

import pytest

from tests.support.exams import solved
from tests.support.folders import answer, contents, disk_full, journal_lines, send, solve, terminal, totals
from tests.support.learners import Misled, sit
from tests.support.sheets import CASES
from tutor.practice.exam import held
from tutor.practice.exam.held import unfinished_paper
from tutor.practice.exam.setter import Plan
from tutor.practice.exam.sitting import Sitting
from tutor.practice.own.pages import Draft
from tutor.practice.own.shelved import ShelvedProblem
from tutor.practice.problem import load
from tutor.practice.run import unfinished
from tutor.store import transfer
from tutor.store.events import ExamDaySet, SkillReset, ThemeChosen
from tutor.store.files import digest
from tutor.store.folder import Store
from tutor.store.shelf import Change

THREE = Plan(sources=["parameters.total"], questions=3, seed=1)


@pytest.fixture
def away(tmp_path):
    return tmp_path / "away"


@pytest.fixture
def exported(away, clock):
    solve(terminal(away, clock))
    return transfer.export(Store(away))


def givens(name):
    return load(str(CASES / f"{name}.toml")).givens


def shelf(home):
    return sorted(path.read_text() for path in home.glob("problems/*.toml"))


def answer_the_nat(sitting):
    sitting.go(next(index for index, each in enumerate(sitting.paper.questions) if each.kind == "NAT"))
    sitting.type(solved(sitting.question))


def forged(problems=None, events=b""):
    """A file with a right checksum, that nn-tutor did not write."""
    encoded = {name: b64encode(data).decode() for name, data in (problems or {}).items()}
    body = json.dumps({"problems": encoded}).encode() + b"\n" + events
    return b'{"nn-tutor":"export","version":2}\n%s{"checksum":"%s"}\n' % (body, digest(body).encode())


def test_merging_in_either_order_or_twice_gives_the_same(home, away, tmp_path, clock):
    laptop, server = terminal(home, clock, 1), terminal(away, clock, 2)
    for session, mistake in [(laptop, "sigmoid-sign"), (server, "bias-dropped"), (laptop, "ascent")]:
        sit(session, clock, Misled(mistake))
    laptop.store.record(ThemeChosen("light"), ExamDaySet(date(2027, 2, 6)))
    clock.advance(minutes=1)
    server.store.record(ThemeChosen("terminal"))
    steps = totals(home).steps + totals(away).steps
    orders = {"one": (home, away), "other": (away, home), "twice": (away, home, away, home)}
    for name, order in orders.items():
        for source in order:
            send(source, tmp_path / name)
    send(away, home)
    send(home, away)
    results = [Store(folder).progress() for folder in (home, away, *(tmp_path / name for name in orders))]
    assert all(each == results[0] for each in results)
    assert (totals(home).steps, results[0].theme, results[0].exam_day) == (steps, "terminal", date(2027, 2, 6))


def test_a_merge_appends_each_new_line_once_and_as_it_was_written(home, away, exported):
    assert [send(away, home).new_events for _ in range(2)] == [len(journal_lines(away)) - 1, 0]
    assert journal_lines(home) == journal_lines(away)


def test_through_a_pipe(home, away, exported):
    command = f"NN_TUTOR_HOME={away} {sys.executable} -m tutor export | {sys.executable} -m tutor import -"
    first, second = (subprocess.check_output(command, shell=True, text=True) for _ in range(2))
    assert (first.startswith("Merged. You have now done 1 problem"), "nothing new" in second) == (True, True)
    assert Store(home).progress() == Store(away).progress()


def test_everything_in_hand_travels(home, away, clock):
    there = terminal(away, clock)
    done = Sitting.open(there, THREE)
    done.submit()
    answer_the_nat(left := Sitting.open(there, THREE._replace(seed=2)))
    there.practise("forward.relu", 3)
    answer(there, 2)
    ShelvedProblem.new(there.store, givens("chain-relu")).keep_working({"loss": "0.5"})
    Draft(there.store, "new-count").keep({"sizes": "4-"})
    send(away, home)
    here = terminal(home, clock)
    here.practise("forward.relu")
    assert (here.drill.problem.seed, here.drill.place[0]) == (3, 2)
    assert (here.store.paper(done.paper.id), unfinished_paper(here.store)) == (done.paper, left.paper)
    assert ShelvedProblem.opened(here.store, *home.glob("problems/*")).working() == {"loss": "0.5"}
    assert Draft(here.store, "new-count").fields == {"sizes": "4-"}


def test_work_in_hand_that_is_finished_on_both_counts_once_and_does_not_come_back(home, away, clock):
    here, there = terminal(home, clock), terminal(away, clock)
    here.practise("forward.relu", 3)
    answer(here, 2)
    Sitting.open(here, THREE)
    send(home, away)
    for session in (here, there):
        clock.advance(hours=1)
        solve(session)
        answer_the_nat(sitting := Sitting.open(session, Plan()))
        sitting.submit()
    send(away, home)
    tally = totals(home)
    assert (tally.steps, tally.problems, tally.questions) == (len(here.drill.sheet.asked), 1, 1)
    assert (unfinished(here.store), unfinished_paper(here.store), len(here.store.progress().papers)) == ([], None, 1)


@pytest.mark.parametrize("there_does", ["look", "abandon", "submit"])
def test_a_copy_of_a_paper_that_is_behind_does_not_erase_answers(home, away, clock, there_does):
    here, there = terminal(home, clock), terminal(away, clock)
    sitting = Sitting.open(here, THREE)
    send(home, away)
    clock.advance(seconds=5)
    answer_the_nat(sitting)
    clock.advance(hours=1)
    stale = Sitting.open(there, Plan())
    for index in range(3):
        stale.go(index)
    acts = {"look": stale.save, "abandon": lambda: held.abandon(there.store, stale.paper), "submit": stale.submit}
    acts[there_does]()
    send(away, home)
    again = Sitting.open(here, Plan())
    assert again.paper.answers == sitting.paper.answers
    again.submit()
    assert here.store.progress().papers[again.paper.id].thirds > 0


def test_nor_does_submitting_it_replace_the_score_of_the_fuller_one(home, away, clock):
    here, there = terminal(home, clock), terminal(away, clock)
    sitting = Sitting.open(here, THREE)
    send(home, away)
    answer_the_nat(sitting)
    sitting.submit()
    clock.advance(hours=1)
    Sitting.open(there, Plan()).submit()
    send(away, home)
    assert here.store.progress().papers[sitting.paper.id].thirds == 3 * sitting.question.marks
    assert here.store.paper(sitting.paper.id) == sitting.paper


def test_skipping_a_copy_of_a_drill_that_is_behind_drops_nothing(home, away, clock):
    here, there = terminal(home, clock), terminal(away, clock)
    here.practise("backprop.chain", 2)
    answer(here)
    send(home, away)
    answer(here, 9)
    clock.advance(hours=1)
    there.practise("backprop.chain")
    there.skip()
    send(away, home)
    here.practise("backprop.chain")
    assert (here.drill.place[0], here.store.progress().skills["backprop.chain"].standing) == (10, None)


def test_resetting_a_skill_spares_the_work_on_it_that_was_not_seen(home, away, clock):
    here, there = terminal(home, clock), terminal(away, clock, 1)
    for session in (here, here, there):
        solve(session)
    clock.advance(hours=1)
    here.store.record(SkillReset("forward.relu"))
    send(away, home)
    assert here.store.progress().skills == there.store.progress().skills


def test_an_unfinished_paper_from_each_machine_is_kept(home, away, clock):
    here = terminal(home, clock)
    ids = {Sitting.open(session, THREE).paper.id for session in (here, terminal(away, clock))}
    send(away, home)
    for _ in range(2):
        Sitting.open(here, Plan()).submit()
    assert set(here.store.progress().papers) == ids


def test_a_reset_reaches_the_other_machine_but_spares_what_it_never_saw(home, away, clock):
    here, there = terminal(home, clock), terminal(away, clock)
    solve(here, "forward.relu")
    send(home, away)
    solve(there, "parameters.total")
    clock.advance(hours=1)
    here.store.reset_all()
    assert send(away, home).has_reset_work
    send(home, away)
    assert list(here.store.progress().skills) == list(there.store.progress().skills) == ["parameters.total"]
    there.store.record(SkillReset("parameters.total"))
    send(away, home)
    assert here.store.progress().skills == {}


def test_a_clock_that_was_once_a_year_fast_does_not_disorder_later_merges(home, away, clock):
    here, there = terminal(home, clock), terminal(away, clock)
    clock.time += timedelta(365)
    solve(here)
    clock.time -= timedelta(365)
    solve(here)
    send(home, away)
    for theme in ("dark", "light", "dark"):
        here.store.record(ThemeChosen(theme))
    clock.advance(hours=1)
    there.store.record(ThemeChosen("terminal"))
    send(away, home)
    assert here.store.progress().theme == "terminal"


def test_two_problems_of_one_name_are_both_kept_each_with_its_own_working(home, away, clock):
    for folder, name, value in ((home, "chain-relu", "1"), (away, "chain-sigmoid", "2")):
        (folder / "problems").mkdir(parents=True)
        path = shutil.copy(CASES / f"{name}.toml", folder / "problems/q1.toml")
        ShelvedProblem.opened(Store(folder, clock), path).keep_working({"loss": value})
    for _ in range(2):
        send(away, home)
        send(home, away)
    assert (shelf(home) == shelf(away), len(shelf(home))) == (True, 2)
    for folder in (home, away):
        kept = [ShelvedProblem.opened(Store(folder), path) for path in folder.glob("problems/*")]
        working = {each.problem.givens == givens("chain-relu"): each.working()["loss"] for each in kept}
        assert working == {True: "1", False: "2"}


def test_edits_and_deletions_of_own_problems_travel(home, away, clock):
    store = Store(home, clock)
    edited, deleted = (ShelvedProblem.new(store, givens(name)) for name in ("chain-relu", "mazur"))
    send(home, away)
    edited.change(givens("chain-sigmoid"))
    deleted.delete()
    send(away, home)
    send(home, away)
    assert shelf(home) == shelf(away) == [edited.path.read_text()]
    assert [path.name for path in away.glob("problems/*")] == [edited.path.name]


def test_a_deleted_problem_that_is_put_back_by_hand_stays_and_travels(home, away, clock):
    (home / "problems").mkdir(parents=True)
    path = shutil.copy(CASES / "mazur.toml", home / "problems")
    Store(home, clock).change_problem(Change(Path(path), None))
    shutil.copy(CASES / "mazur.toml", path)
    send(away, home)
    send(home, away)
    assert shelf(home) == shelf(away) == [(CASES / "mazur.toml").read_text()]


@pytest.mark.parametrize(
    "name", ["../x.toml", "../../x.toml", "/tmp/x.toml", "..\\x.toml", "C:x.toml", "..", "", "\0", "x" * 999, "../lock"]
)
def test_no_name_places_a_file_outside_the_shelf(home, tmp_path, name):
    transfer.merge(Store(home), transfer.read_export(io.BytesIO(forged({name: b"planted"}))))
    (written,) = (path for path, data in contents(tmp_path).items() if data == b"planted")
    assert (written.parent.as_posix(), written.suffix) == ("home/problems", ".toml")


BAD = {
    "empty": lambda _: b"",
    "not written by": lambda data: b"Welcome to the server!\n" + data,
    "not written by `": lambda _: os.urandom(300).replace(b"\n", b"").rjust(400, b"\x1b"),
    "cut short": lambda data: data[: len(data) // 2],
    "damaged or cut": lambda data: b"".join(data.splitlines(keepends=True)[:-1]),
    "damaged": lambda data: data.replace(b"forward", b"forwurd", 1),
    "newer": lambda data: data.replace(b'"version":4', b'"version":5', 1),
    "UTF-16": lambda data: data.decode().encode("utf-16"),
    "too large": lambda data: data + b" " * 100_000,
    "does not write": lambda _: forged(events=b'{"event":"moved","run":3}\n'),
    "make no sense": lambda _: forged(
        events=b'{"event":"ended","stamp":5,"day":"9999-12-31","run":"r","skill":"forward.relu","outcome":{"score":1}}\n'
    ),
}


@pytest.mark.parametrize("cause", BAD)
def test_a_bad_file_is_refused_with_its_cause_and_changes_nothing(cli, session, home, exported, monkeypatch, cause):
    monkeypatch.setattr(transfer, "LARGEST", 50_000)
    solve(session, "parameters.total")
    before, path = contents(home), home.parent / "bad"
    path.write_bytes(BAD[cause](exported))
    status, out, said = cli("import", path)
    assert (status, out, cause in said, said.count("\n"), "\x1b" in said) == (2, "", True, 1, False)
    assert contents(home) == before


@pytest.mark.parametrize("saved", [lambda data: b"\xef\xbb\xbf" + data.replace(b"\n", b"\r\n"), bytes.rstrip])
def test_a_file_that_went_through_a_terminal_or_an_editor_is_read(cli, home, exported, tmp_path, saved):
    (tmp_path / "file").write_bytes(saved(exported))
    assert (cli("import", tmp_path / "file")[0], totals(home).problems) == (0, 1)


def test_an_import_that_fills_the_disk_can_be_run_again(cli, home, away, exported, tmp_path):
    (tmp_path / "file").write_bytes(exported)
    with disk_full(900):
        status, _, said = cli("import", tmp_path / "file")
    assert (status, "no space left" in said, cli("import", tmp_path / "file")[0]) == (2, True, 0)
    assert Store(home).progress() == Store(away).progress()


def test_export_writes_a_private_file_and_never_overwrites(cli, session, tmp_path):
    solve(session)
    assert (cli("export", tmp_path / "file"), (tmp_path / "file").stat().st_mode & 0o077) == ((0, "", ""), 0)
    assert (cli("export")[1] == (tmp_path / "file").read_text(), cli("export", tmp_path / "file")[0]) == (True, 2)
