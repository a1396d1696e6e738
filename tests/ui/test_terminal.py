"""The installed command, in a real pseudo-terminal."""

import re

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


def test_a_burst_of_answers_edits_and_changes_of_screen_lands_in_order_every_time(tmp_path, cli, monkeypatch):
    """All in one write."""
    burst = "".join(
        (
            "1\r19\x7f\r",  # an answer, and one that is edited
            "\x06l\x1b",  # the formulas, their lesson, and back
            "2\r5\x1b[D0.\r",  # ← puts "0." before the 5
            "\x1bs\x1bc",  # home, progress, home, and on with the problem
            "/help\r\x1b",
            "1\r77\x152\r1\r",  # Ctrl+U clears the 77
            "\x1b\r",
            "2\r1.9\r-0.1\r0.8\r-0.2\r",
        )
    )
    for run in range(2):
        monkeypatch.setenv("NN_TUTOR_HOME", str(home := tmp_path / str(run)))
        with Terminal([NN_TUTOR, "drill", str(CASES / "chain-relu.toml")], home) as terminal:
            terminal.wait_for("1 of 12")
            terminal.send(burst)
            terminal.wait_for("every step right first time")
        stats = cli("stats", "--json")[1]
        assert (stats["steps_answered"], stats["misses"]) == (12, 0)


def test_keys_typed_during_start_up_cross_screens_in_order(home):
    with Terminal([NN_TUTOR], home) as terminal:
        terminal.send("9l\x1b\x1b41/level: layers\r77")
        terminal.wait_for("= 77")
        assert re.search("Forward pass .* layers", terminal.screen.display[0])


def test_the_scrollbar_takes_a_click_and_a_drag(home):
    with Terminal([NN_TUTOR], home) as terminal:
        terminal.send("9n")
        terminal.wait_for("To improve a weight")
        terminal.settle(0.1)
        terminal.send("\x1b[<0;79;20M\x1b[<0;79;20m")
        terminal.wait_for("Every weight's gradient")
        terminal.send("\x1b[H")
        terminal.wait_for("To improve a weight")
        for report in ("\x1b[<0;79;2M", "\x1b[<32;79;23M", "\x1b[<0;79;23m"):
            terminal.settle(0.1)
            terminal.send(report)
        terminal.wait_for("Update ─")
