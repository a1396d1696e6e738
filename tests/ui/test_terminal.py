"""The installed command, in a real pseudo-terminal."""

import pytest

from tests.support.sheets import CASES
from tests.support.terminal import NN_TUTOR, Terminal


def test_a_drill_survives_a_kill_and_is_finished_from_home(home, cli):
    with Terminal([NN_TUTOR, "drill", str(CASES / "chain-relu.toml")], home) as terminal:
        terminal.wait_for("1 of 12")
        terminal.send("1\r1\r2\r0.55\x7f\r1\r1.9\r")
        terminal.wait_for("1.9 is what the updated weight")
    with Terminal([NN_TUTOR], home) as terminal:
        terminal.wait_for("unfinished")
        terminal.send("\r2\r1\r2\r1.9\r-0.1\r0.8\r-0.2\r")
        terminal.wait_for("11 of 12 steps right first time")
        terminal.send("\r")
        terminal.wait_for("Backpropagation ›")
        terminal.send("\x03")
        assert terminal.exit_status() == 0
    stats = cli("stats", "--json")[1]
    assert (stats["steps_answered"], stats["problems_finished"]) == (12, 1)


@pytest.mark.parametrize("env", [{}, {"TERM": "xterm", "COLORTERM": "", "NO_COLOR": "1"}], ids=["colour", "plain"])
def test_generated_problems_typed_in_one_burst(home, cli, env):
    problems = [cli("solve", "backprop.hidden", "--seed", seed, "--json")[1] for seed in (41, 42)]
    answers = ["".join(f"{step['value']:.4f}\r" for step in each["steps"] if step["asked"]) for each in problems]
    with Terminal([NN_TUTOR, "drill", "backprop.hidden", "--seed", "41", "--level", "steps"], home, **env) as terminal:
        terminal.wait_for("seed 41")
        terminal.send("\r".join(answers))
        terminal.wait_for("every step right first time")
        terminal.wait_for("seed 42")
        terminal.settle()
    stats = cli("stats", "--json")[1]
    assert (stats["problems_finished"], stats["misses"]) == (2, 0)


def test_repainting_only_what_changed_leaves_the_same_screen_as_painting_it_all(home):
    command = [NN_TUTOR, "drill", "backprop.hidden", "--seed", "3"]
    with Terminal(command, home) as stepwise:
        stepwise.wait_for("1 of")
        for keys in ("98765", "\r", "?", "???", "\r", "\t", "\t", "????\r", "?"):
            stepwise.send(keys)
            stepwise.settle(0.1)
        stepwise.wait_for("idea")
        stepwise.settle()
    with Terminal(command, home) as fresh:
        fresh.wait_for("esc back")
        fresh.settle()
    assert stepwise.text == fresh.text
