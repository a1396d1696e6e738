import json

import pytest

from tests.support.sheets import CASES
from tutor.practice.problem import load

CHAIN = CASES / "chain-relu.toml"
ROWS = [(path.parent, row) for path in sorted(CASES.rglob("*marks.json")) for row in json.loads(path.read_text())]


@pytest.mark.parametrize(("folder", "row"), ROWS, ids=[row["problem"] for _, row in ROWS])
def test_real_cases_get_their_verdicts(cli, folder, row):
    pairs = [f"{id}={typed}" for id, typed in reversed(row["typed"].items())]
    status, out, _ = cli("check", folder / row["problem"], *pairs, "--json")
    assert {mark["id"] for mark in out["marks"]} == set(row["typed"])
    for mark in out["marks"]:
        expected = row.get("except", {}).get(mark["id"], {"verdict": "right"})
        assert mark["verdict"] == expected["verdict"], mark
        assert "mistake" not in expected or mark["mistakes"][0] == expected["mistake"], mark
    assert status == ("except" in row)


def test_solve_as_json(cli):
    status, out, _ = cli("solve", CASES / "forward-relu.toml", "--json")
    assert status == 0
    assert out["problem"]["kind"] == "network"
    assert out["problem"]["layers"][0] == {"weights": [[1, -1], [2, 1]], "bias": [0.5, -1], "activation": "relu"}
    assert [(step["id"], step["value"], step["asked"]) for step in out["steps"]] == [
        ("z.1.1", -0.5, True),
        ("a.1.1", 0, True),
        ("z.1.2", 3, True),
        ("a.1.2", 3, True),
        ("z.2.1", 3.5, False),
        ("a.2.1", 3.5, True),
    ]
    assert out["ask"] == ["a.2.1"]


def test_solve_and_check_for_a_person(cli):
    assert "δ(h) = 1×2×ReLU′(1) = 2" in cli("solve", CHAIN)[1]
    out = cli("check", CHAIN, "DELTA.1.1@1=1.9", "a.2.1=2")[1]
    assert out.index("✓ right") < out.index("✗ wrong") < out.index("updated weight")


@pytest.mark.parametrize("what", ["backprop.step", "Forward"])
def test_a_seed_names_the_same_problem_in_solve_and_check_and_progress_is_left_alone(cli, home, what):
    steps = cli("solve", what, "--seed", 12, "--json")[1]["steps"]
    assert cli("check", what, "--seed", 12, *(f"{step['id']}={step['value']}" for step in steps))[0] == 0
    assert not home.exists()


def test_values_may_stand_on_both_sides_of_an_option(cli):
    assert len(cli("check", CHAIN, "z.1.1=1", "--json", "a.1.1=1")[1]["marks"]) == 2


def test_topics(cli):
    topics = {topic["id"]: topic["skills"] for topic in cli("topics", "--json")[1]["topics"]}
    assert topics["forward"] == [
        "forward.relu",
        "forward.sigmoid",
        "forward.batch",
        "forward.collapse",
        "forward.concepts",
    ]
    assert (len(topics), sum(map(len, topics.values()))) == (11, 66 + 11)
    assert "backprop.symmetry" in cli("topics")[1]


def test_stats(cli, session):
    assert cli("stats", "--json")[1]["steps_answered"] == 0
    session.begin(load(str(CASES / "forward-relu.toml")))
    for typed in ("-1", "y", "-0.5", "0", "3", "3", "3.5"):
        session.submit(typed)
    out = cli("stats", "--json")[1]
    assert (out["steps_answered"], out["problems_finished"], out["mistakes"]) == (5, 1, {"bias-dropped": 1})
    assert all(part in cli("stats")[1] for part in ("1 problem finished", "0 of 70 skills", "bias left out"))


@pytest.mark.parametrize(
    ("words", "said"),
    [
        ([], "needs a terminal"),
        (["drill", "forward.relu"], "needs a terminal"),
        (["review"], "needs a terminal"),
        (["exam"], "needs a terminal"),
        (["exam", "--questions", 0], "questions: expected 1 to 65"),
        (["exam", "--minutes", "nan"], "minutes: expected"),
        (["exam", "--topics", "forward,sofmax"], "Did you mean softmax?"),
        (["solve", "forward.rellu"], "Did you mean forward.relu?"),
        (["solve", "missing.toml"], "missing.toml: there is no such file"),
        (["solve", CASES], "can't be read"),
        (["drill", CASES.parent], "no .toml files"),
        (["new", "netwrk"], "Did you mean network?"),
        (["new", "losses.concepts"], "no form as a file"),
        (["solve", "\x1b[31m"], "?[31m"),
        (["check", "forward.relu", "z.1.1=1"], "--seed"),
        (["check", CHAIN, "z.9.9=1"], "no step “z.9.9”"),
        (["check", CHAIN, "z.1.1=1", "Z.1.1@1=2"], "given twice"),
        (["check", CHAIN, "z.1.1"], "ID=VALUE"),
    ],
)
def test_input_that_cannot_be_used_exits_2_with_one_line(cli, words, said):
    status, out, err = cli(*words)
    assert (status, out, err.count("\n")) == (2, "", 1)
    assert said in err
