"""From bytes to events."""

import time

import pytest

from tests.terminal.tiny_terminal import TinyTerminal

KEYPAD = [*"0123456789./*-+", "enter", *"=,", "left", "right", "up", "down", "pageup", "pagedown", "home", "end"]
WHOLE = {
    "\x1b[<32;10;5M": ["MouseMove 9 4"],
    "\x1b[1;5D": ["ctrl+left"],
    "\x1bOA": ["up"],
    "\x1b[57412u": ["-"],
    "\x1b[200~1\r\x1b[A\x1b[201~": [r"paste '1\r\x1b[A'"],
    "\udce2\udc88\udc92": ["−"],
    "\r\n": ["enter"],
}


@pytest.fixture(scope="module")
def terminal(tmp_path_factory):
    with TinyTerminal(tmp_path_factory.mktemp("tiny"), LANG="C", LC_ALL="C") as terminal:
        yield terminal.started()


@pytest.fixture(scope="module")
def silent_terminal(tmp_path_factory):
    with TinyTerminal(tmp_path_factory.mktemp("tiny"), replies=False) as terminal:
        yield terminal.started()


@pytest.mark.parametrize("ending", ["u", ";129u", ";1:1u"], ids=["plain", "num lock", "pressed"])
def test_the_keypad_in_the_kitty_protocol(terminal, ending):
    assert terminal.events_from("".join(f"\x1b[{57399 + at}{ending}" for at in range(len(KEYPAD)))) == KEYPAD


def test_the_keypad_in_application_mode(terminal):
    assert terminal.events_from("".join(f"\x1bO{end}" for end in "pqrstuvwxynojmkMXlDCAB")) == KEYPAD[:22]


@pytest.mark.parametrize(
    ("packet", "events"),
    [
        ("\x1b\r", ["escape", "enter"]),
        ("\x1b2", ["escape", "2"]),
        ("\x1bb", ["escape", "b"]),
        ("\x1b\x7f", ["escape", "backspace"]),
        ("\x1b\t", ["escape", "tab"]),
        ("\x1b\x1b", ["escape", "escape"]),
        ("\x1b\x1b[A", ["escape", "up"]),
        ("\x1b[2\r", ["escape", "[", "2", "enter"]),
        ("\x1bOK", ["escape", "O", "K"]),
        ("\x1b[1;3D", ["alt+left"]),
        ("\x1b[27u\x1b[99;5u\x1b[9;2u\x1b[57;2;40u\x1b[1;129A", ["escape", "ctrl+c", "shift+tab", "(", "up"]),
        ("1\n2\r\n3\r\r4\n\n", ["1", "enter", "2", "enter", "3", "enter", "enter", "4", "enter", "enter"]),
        ("\x1b[<0;3;2M\x1b[<0;3;2m\x1b[<65;3;2M", ["MouseDown 2 1", "MouseUp 2 1", "MouseScrollDown 2 1"]),
        ("\x1b[48;24;80;0;0t\x1b[<35;10;5M", ["MouseMove 9 4"]),
        ("\x1b[200~1\x1b[0n2\x1b[201~", ["paste '12'"]),  # the terminal's reply about its status
        ("1\udcd7\udcff2", ["1", "\ufffd", "\ufffd", "2"]),
    ],
)
def test_one_packet(terminal, packet, events):
    assert terminal.events_from(packet) == events


@pytest.mark.parametrize(
    "noise",
    [
        "\x1b[57399;1:3u",  # a key is released
        "\x1b[57441;2u",  # Shift alone
        "\x1b[99999999999u",
        "\x1b[48;0;0;0;0t",
        "\x1b[?2048;2$y",
        "\x1b[?64;1;2;6;9;15;16;17;18;21;22;28c",
        "\x1b[M *%",
        "\x1b[<35;10",
        "\x1b[201~",
    ],
)
def test_what_is_not_a_key_types_nothing(terminal, noise):
    assert terminal.events_from(noise + "\x1b[A") == ["up"]
    assert "the last row" in terminal.text


@pytest.mark.parametrize(("sequence", "events"), WHOLE.items())
def test_a_sequence_may_be_split_at_every_byte(terminal, sequence, events):
    assert terminal.events_from(*sequence, gap=0.02) == events


def test_a_long_stall_splits_nothing_even_after_the_escape(terminal):
    events = terminal.events_from("\x1b", "[<3", "5;10;5M\x1b[200~1\x1b", "[201~\udce2", "\udc88\udc92", gap=0.3)
    assert events == ["MouseMove 9 4", "paste '1'", "−"]


@pytest.mark.parametrize(("keys", "events"), [("\x1b", ["escape"]), ("\x1b[", ["escape", "["])])
def test_escape_acts_promptly(terminal, keys, events):
    terminal.send(keys)
    terminal.wait_until(lambda: terminal.events == events, patience=0.6)
    assert terminal.events_from("") == events


def test_escape_acts_promptly_in_a_terminal_that_does_not_reply(silent_terminal):
    silent_terminal.send("\x1b")
    silent_terminal.wait_until(lambda: silent_terminal.events, patience=0.6)
    assert silent_terminal.events_from("[") == ["escape", "["]


def test_a_split_report_types_nothing_in_a_terminal_that_does_not_reply(silent_terminal):
    events = silent_terminal.events_from("\x1b[", "<35;10;5M\x1b", "[<35;11;5M", gap=0.3)
    assert events == ["MouseMove 9 4", "escape", "MouseMove 10 4"]


def test_a_paste_that_never_ends_does_not_swallow_later_keys(silent_terminal):
    silent_terminal.send("\x1b[200~12")
    silent_terminal.wait_until(lambda: silent_terminal.events)
    assert silent_terminal.events_from("3") == ["paste '12'", "3"]


def test_a_long_paste_is_one_event_and_is_quick(terminal):
    text, started = "0.5\r" * 20_000, time.perf_counter()
    assert terminal.events_from(f"\x1b[200~{text}\x1b[201~") == [f"paste {text!r}"]
    assert time.perf_counter() - started < 2


def test_mouse_movement_is_asked_for_only_while_a_button_is_held(terminal):
    assert [mode for mode in (1000, 1002, 1003, 1006, 1016, 2048) if terminal.has_mode(mode)] == [1000, 1002, 1006]


def test_nothing_typed_during_start_up_is_lost(tmp_path):
    with TinyTerminal(tmp_path) as terminal:
        terminal.send("0\r0.5\r\r-")
        assert terminal.echoes  # still in line mode
        assert terminal.started().events_from("1") == ["0", "enter", *"0.5", "enter", "enter", *"-1"]
