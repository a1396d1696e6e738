"""The installed command. These tests read nothing but the header's count of steps."""

from tests.support.sheets import CASES
from tests.support.terminal import NN_TUTOR, Terminal

DRILL = [NN_TUTOR, "drill", str(CASES / "chain-relu.toml")]  # its first answers are 1, 1, 2, 0.5 and 1


def test_an_answer_typed_on_the_keypad_of_vs_code_is_right(home):
    with Terminal(DRILL, home) as terminal:
        terminal.wait_for("1 of 12")
        terminal.send("1\r1\r2\r")
        terminal.wait_for("4 of 12")
        terminal.send("\x1b[57400u\x1b[57412u\x1b[57399u\x1b[57409u\x1b[57404u\x1b[57414u")  # 1-0.5 and Enter
        terminal.wait_for("5 of 12")


def test_answers_typed_during_start_up_are_separate(home):
    with Terminal(DRILL, home) as terminal:
        terminal.send("1\r1\r2\r0.")
        assert terminal.echoes  # still in line mode
        terminal.wait_for("4 of 12")
        terminal.send("5\r")
        terminal.wait_for("5 of 12")
