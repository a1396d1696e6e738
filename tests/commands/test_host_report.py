import csv
import io
from datetime import timedelta

import pytest

from tutor.store.events import Balance
from tutor.store.folder import Store
from tutor.store.records import MistakeRecord, Progress

HEADER = "learner,problems,skills,ready,standing,last_day,notice\n"


def table(cli):
    return list(csv.DictReader(io.StringIO(cli("host", "report", "--csv")[1])))


def test_the_three_forms_agree_and_ignore_the_future(cli, home):
    store, progress = Store(home / "learners/asha"), Progress()
    today = store.today
    for skill, ahead, problems, standing in (("forward.relu", 0, 1200, 0.5), ("forward.batch", 2, 3, 0.2)):
        for tally in progress.tallies_for(skill, "steps", today + timedelta(ahead)):
            tally.problems = problems
        progress.skills[skill].standing = standing
    progress.mistakes["bias-dropped"] = MistakeRecord(1, today, "forward.relu", "")
    store.record(Balance(progress))
    (home / "learners/ravi").mkdir()
    (home / "learners/notes.txt").touch()
    assert cli("host", "report", "--csv")[1] == f"{HEADER}asha,1203,2,0,0.35,{today},\nravi,0,0,0,,,\n"
    assert cli("host", "report")[1].splitlines()[1].split() == ["asha", "1203", "2", "0", "35%", str(today)]
    out = cli("host", "report", "--json")[1]
    assert [",".join(row) + "\n" for row in out["learners"]] == [HEADER, HEADER]
    assert [list(row.values()) for row in out["learners"]] == [
        ["asha", 1203, 2, 0, 0.35, str(today), ""],
        ["ravi", 0, 0, 0, None, None, ""],
    ]
    assert [(each["id"], each["times"], each["learners"]) for each in out["mistakes"]] == [("bias-dropped", 1, 1)]


def test_no_learners(cli):
    assert cli("host", "report", "--csv") == (0, HEADER, "")
    assert cli("host", "report", "--json") == (0, {"learners": [], "mistakes": []}, "")


def test_only_one_form_can_be_chosen(cli):
    with pytest.raises(SystemExit, match="2"):
        cli("host", "report", "--csv", "--json")


NUMBERS = ["007", "1e5", "1e-5", "2027.1", "1_000", "rs100", "true", "FALSE"]
DATES = ["1-2", "mar-1", "1mar", "sept2027", "march-1st", "3pm", "2027-01-02"]
FORMULAS = ["=1+1", "+a", "-a", "@sum(1,2)", '=a&"b"']


@pytest.mark.parametrize("name", [*NUMBERS, *DATES, *FORMULAS])
def test_a_name_that_looks_like_a_value_stays_text(cli, home, name):
    (home / "learners" / name).mkdir(parents=True)
    assert table(cli)[0]["learner"] == f"'{name}"
    assert cli("host", "report", "--json")[1]["learners"][0]["learner"] == name


@pytest.mark.parametrize("name", ["asha", "asha.k-2", "may", "maria1", "mark-1", "trueman", "21cs045", "a1", "e5"])
def test_an_ordinary_name_is_unchanged(cli, home, name):
    (home / "learners" / name).mkdir(parents=True)
    assert table(cli)[0]["learner"] == name


def test_a_learner_who_cannot_be_read_is_listed_with_the_notice(cli, home):
    (home / "learners").mkdir(parents=True)
    (home / "learners/asha").symlink_to("asha")  # not even root can read a loop
    (row,) = table(cli)
    assert (row["learner"], "can't be read" in row["notice"]) == ("asha", True)
    assert row["notice"] in cli("host", "report")[1]
    assert cli("host", "report", "--json")[1]["learners"][0]["notice"] == row["notice"]
