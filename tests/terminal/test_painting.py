"""Only what has changed is sent, and the screen is right all the same."""

import time
from random import Random

import pyte
import pytest

from tests.terminal.tiny_terminal import TinyTerminal
from tutor.ui.terminal.painter import Painter


@pytest.fixture(scope="module")
def terminal(tmp_path_factory):
    with TinyTerminal(tmp_path_factory.mktemp("tiny")) as terminal:
        yield terminal.started()


def test_each_screen_is_sent_once(tmp_path):
    with TinyTerminal(tmp_path) as terminal:
        first = terminal.started().text
        terminal.bytes_for("\x0e", "other 22")
        terminal.bytes_for("\x10", "first 22")
        assert terminal.text == first
        assert (terminal.output.count(b"first 11"), terminal.output.count(b"other 11")) == (2, 1)


def test_a_change_of_one_cell_sends_one_cell(terminal):
    assert terminal.bytes_for("\x0b", "count of 1") < 70


@pytest.mark.parametrize("pause", [0, 0.004, 0.02, 0.1])
def test_shrinking_and_growing_quickly_leaves_a_whole_screen(terminal, pause):
    whole = terminal.text
    terminal.resize(30, 10)
    time.sleep(pause)
    terminal.resize(80, 24)
    terminal.wait_until(lambda: terminal.text == whole)
    terminal.settle(0.1)
    assert terminal.text == whole


def random_frame(random):
    """Whole rows of 12 cells in Textual's form, with wide characters and accents among them."""
    rows = []
    for row in random.sample(range(1, 5), 2):
        runs = [random.choice(["ab", "a ", "σb", "学", "习", "x̄b"]) for _ in range(5)]
        runs.insert(random.randrange(6), "-")
        styled = [random.choice(["{}", "{}", "\x1b[1;31m{}\x1b[0m", "\x1b[44m{}\x1b[0m"]).format(run) for run in runs]
        rows.append(f"\x1b[{row};1H{''.join(styled)}.")
    return "\n".join(rows) + "\x1b[2;3H"


def test_the_changes_have_the_same_effect_as_the_frames():
    random, painter = Random(0), Painter(12, 4)
    in_full, cut_down = pyte.Screen(13, 5), pyte.Screen(13, 5)
    for _ in range(500):
        frame = random_frame(random)
        pyte.Stream(in_full).feed(frame)
        pyte.Stream(cut_down).feed(painter.changes(frame))
        assert cut_down.buffer == in_full.buffer
        assert painter.changes(frame) == ""


def test_a_frame_for_a_larger_terminal_is_clipped():
    assert Painter(3, 1).changes("\x1b[1;1Habcde\n\x1b[2;1Hfghij\x1b[1;1H") == "\x1b[1;1Habc\x1b[0m\x1b[1;1H"


def test_what_is_not_understood_is_sent_as_it_is_and_is_painted_over_later():
    painter, plain, link = Painter(9, 1), "\x1b[1;1Hab", "\x1b[1;1H\x1b]8;;file:\x1b\\cd\x1b]8;;\x1b\\"
    painter.changes(plain)
    assert [painter.changes(output) for output in ("\a", plain, link)] == ["\a", "", link]
    assert "ab" in painter.changes(plain)
