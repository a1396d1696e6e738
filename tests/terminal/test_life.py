"""Starting, suspending and ending."""

import os
import shlex
import shutil
import signal
from importlib.resources import files

import pytest

from tests.terminal.tiny_terminal import COMMAND, TinyTerminal
from tutor.ui.terminal.running import ASK_FOR_KITTY, without_kitty


@pytest.fixture
def terminal(tmp_path):
    with TinyTerminal(tmp_path) as terminal:
        yield terminal.started()


def is_restored(terminal):
    modes_left_on = [mode for mode in (1000, 1002, 1004, 1006, 1049, 2004) if terminal.has_mode(mode)]
    return terminal.echoes and not terminal.screen.cursor.hidden and not modes_left_on


def test_it_is_repainted_after_each_way_of_suspending_and_sigterm_still_restores_the_terminal(terminal):
    whole = terminal.text
    for stop in (signal.SIGTSTP, signal.SIGSTOP):
        terminal.process.send_signal(stop)
        os.waitpid(terminal.process.pid, os.WUNTRACED)
        terminal.settle(0.05)
        assert is_restored(terminal) == (stop == signal.SIGTSTP)
        terminal.act_as_a_shell()
        terminal.process.send_signal(signal.SIGCONT)
        terminal.wait_until(lambda: terminal.text == whole)
        assert terminal.events_from("12\r") == ["1", "2", "enter"]
        assert terminal.has_mode(1002)
    terminal.process.terminate()
    assert terminal.exit_status() == 143
    assert is_restored(terminal)
    assert terminal.events == []


@pytest.mark.skipif(not shutil.which("bash"), reason="needs a shell with job control")
def test_bg_then_fg_then_kill_in_a_real_shell(tmp_path):
    # A session leader gains a controlling terminal by opening one.
    shell = ["bash", "-c", 'exec bash --norc -i <>"$(tty)"']
    with TinyTerminal(tmp_path, shell, HISTFILE="", PS1="$ ") as terminal:
        terminal.send("set -b; " + shlex.join(COMMAND) + "\r")
        whole, job = terminal.started().text, terminal.foreground_job
        os.kill(job, signal.SIGTSTP)
        terminal.wait_for("Stopped")
        terminal.screen.reset()
        terminal.send("bg\r")
        terminal.wait_for("Stopped")
        assert "first" not in terminal.text
        terminal.send("fg\r")
        terminal.wait_until(lambda: terminal.text == whole)
        assert terminal.events_from("1") == ["1"]
        os.kill(job, signal.SIGTSTP)
        terminal.wait_for("Stopped")
        terminal.send("kill %1\r")
        terminal.wait_for("Exit 143", patience=5)


def test_a_crash_in_reading_input_is_shown_and_is_a_failure(terminal):
    terminal.events_from("")
    terminal.send("\x02")
    terminal.wait_until(lambda: terminal.events)
    terminal.send("1")
    assert terminal.exit_status() == 1
    assert "TypeError" in terminal.text
    assert is_restored(terminal)


def test_it_is_visible_without_standard_error_and_never_asks_for_the_kitty_protocol(tmp_path):
    with TinyTerminal(tmp_path, ["sh", "-c", f"exec {shlex.join(COMMAND)} 2>/dev/null"]) as terminal:
        terminal.started().send("\x11")
        assert terminal.exit_status() == 0
        assert is_restored(terminal)
        assert b"\x1b[>" not in terminal.output


def test_the_windows_driver_is_kept_from_asking_for_the_kitty_protocol():
    class Stock(list):
        write = list.append

    driver = without_kitty(Stock)()
    driver.write(ASK_FOR_KITTY)
    driver.write("a frame")
    assert driver == ["a frame"]
    source = (files("textual.drivers") / "windows_driver.py").read_text(encoding="utf-8")  # it loads only on Windows
    assert f'self.write("{ASK_FOR_KITTY.encode("unicode_escape").decode()}")' in source


@pytest.mark.parametrize("signalled", [True, False], ids=["SIGHUP", "vanished"])
def test_work_is_saved_when_the_terminal_goes(terminal, signalled):
    if signalled:
        terminal.process.send_signal(signal.SIGHUP)
    else:
        terminal.hang_up()
    terminal.wait_until(lambda: terminal.events)
    terminal.process.send_signal(signal.SIGHUP)  # the shell passes on its own
    assert terminal.process.wait(10) == 129
    assert terminal.events == ["saving", "saved"]


def test_a_stuck_app_ends_with_its_terminal(terminal):
    terminal.send("\x13")
    terminal.wait_until(lambda: terminal.events)
    terminal.hang_up()
    assert terminal.process.wait(10) == -signal.SIGALRM
