"""Writing a file, and ending with one line when output fails or Ctrl+C is pressed."""

import errno
import os
import signal
import subprocess
import sys
from contextlib import redirect_stdout
from pathlib import Path

import pytest

from tests.support.terminal import Terminal
from tutor.commands.output import write_new_file

PRINTING = ["--help", "--version", "host add -h", "topics", "stats --json", "new network", "host report --csv"]
PRINTING += ["solve forward.relu", "check forward.relu --seed 1 z.1.1=99"]
needs_full = pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs /dev/full")


@pytest.mark.parametrize("what", ["network", "backprop.step --seed 3"])
def test_new_writes_what_it_would_print_as_utf8(cli, shell, tmp_path, what):
    printed = cli("new", *what.split())[1]
    assert shell(f"export LC_ALL=C PYTHONUTF8=0 PYTHONCOERCECLOCALE=0; tutor new {what} -o a.toml >&-") == (0, "", "")
    assert (tmp_path / "a.toml").read_bytes() == printed.encode("utf-8")
    assert cli("new", *what.split(), "--output", "-")[1] == printed


@pytest.mark.parametrize(
    ("name", "said"),
    [
        ("old", "already exists"),
        ("link", "already exists"),
        (".", "already exists"),
        ("missing/a", "folder does not exist"),
        ("missing/", "can't be written"),
        ("x" * 300, "can't be written"),
        ("", "empty"),
    ],
)
def test_new_changes_nothing_when_it_cannot_write(cli, tmp_path, monkeypatch, name, said):
    monkeypatch.chdir(tmp_path)
    Path("old").write_text("mine")
    Path("link").symlink_to("nowhere")
    before = set(tmp_path.iterdir())
    status, out, err = cli("new", "network", "-o", name)
    assert (status, out, err.count("\n"), said in err) == (2, "", 1, True)
    assert (set(tmp_path.iterdir()), Path("old").read_text()) == (before, "mine")


def test_a_failed_write_leaves_no_file(shell, tmp_path):
    status, _, err = shell("ulimit -f 0; export PYTHONDONTWRITEBYTECODE=1; tutor new network -o a.toml")
    assert (status, err) == (2, "nn-tutor: a.toml can't be written (File too large).\n")
    assert not (tmp_path / "a.toml").exists()


def test_any_bytes_can_be_written(tmp_path):
    write_new_file(tmp_path / "a", bytes(range(256)))
    assert (tmp_path / "a").read_bytes() == bytes(range(256))


@needs_full
@pytest.mark.parametrize("command", PRINTING)
def test_each_command_reports_a_full_disk(cli, command):
    with Path("/dev/full").open("w") as full, redirect_stdout(full):
        result = cli(*command.split())
    assert result == (2, "", "nn-tutor: standard output can't be written (No space left on device).\n")


@pytest.mark.parametrize("command", ["--help", "topics"])
@pytest.mark.parametrize(
    ("redirect", "cause"),
    [pytest.param(">/dev/full", "No space left on device", marks=needs_full), (">&-", "it is closed")],
)
def test_a_process_whose_output_cannot_be_written_ends_with_one_line(shell, command, redirect, cause):
    assert shell(f"tutor {command} {redirect}") == (2, "", f"nn-tutor: standard output can't be written ({cause}).\n")


@needs_full
def test_unbuffered_help_that_cannot_be_written(shell):
    status, _, err = shell("export PYTHONUNBUFFERED=1; tutor --help >/dev/full")
    assert (status, err.count("\n")) == (2, 1)


@pytest.mark.parametrize("redirect", ["2>&-", pytest.param("2>/dev/full", marks=needs_full), "<&- >&- 2>&-"])
@pytest.mark.parametrize("command", ["new nothing", "--nothing"])
def test_an_error_that_cannot_be_shown_keeps_its_status_and_stays_out_of_the_output(shell, command, redirect):
    assert shell(f"tutor {command} {redirect}") == (2, "", "")


def test_closed_input_matters_only_to_a_screen(shell):
    assert shell("tutor topics <&-")[::2] == (0, "")
    status, _, err = shell("tutor review <&-")
    assert (status, err.count("\n"), "needs a terminal" in err) == (2, 1, True)


def test_a_screen_with_a_keyboard_and_closed_output(home):
    with Terminal(["sh", "-c", '"$0" -m tutor >&-', sys.executable], home) as terminal:
        terminal.wait_for("needs a terminal")
        assert terminal.exit_status() == 2


def test_a_reader_that_has_left_is_no_error():
    reader, writer = os.pipe()
    os.close(reader)
    done = subprocess.run([sys.executable, "-m", "tutor", "topics"], stdout=writer, stderr=subprocess.PIPE, check=False)
    os.close(writer)
    assert (done.returncode, done.stderr) == (0, b"")


@pytest.mark.parametrize(
    ("error", "said"),
    [(OSError(errno.EIO, "Input/output error", "a\nb"), "a b: Input/output error"), (TimeoutError(), "TimeoutError")],
)
def test_any_other_os_error(cli, monkeypatch, error, said):
    def fail(_):
        raise error

    monkeypatch.setattr("tutor.commands.topics.run", fail)
    assert cli("topics") == (2, "", f"nn-tutor: {said}\n")


def test_ctrl_c_while_a_command_works(tmp_path):
    os.mkfifo(tmp_path / "slow.pub")
    command = [sys.executable, "-m", "tutor", "host", "add", "asha", tmp_path / "slow.pub"]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as process:
        with (tmp_path / "slow.pub").open("w"):  # returns once the command has opened it too
            process.send_signal(signal.SIGINT)
        assert (process.communicate()[1], process.returncode) == ("nn-tutor: stopped by Ctrl+C.\n", 130)


@pytest.mark.parametrize("module", ["argparse", "tutor.errors", "tutor.plain", "tutor.commands.output", "msgspec"])
def test_ctrl_c_during_an_import(module):
    script = f"""
import signal, sys
sys.addaudithook(lambda event, args: event == "import" and args[0] == {module!r} and signal.raise_signal(signal.SIGINT))
from tutor.cli import main
sys.exit(main(["topics"]))
"""
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=False)
    assert (done.returncode, done.stderr) == (130, "nn-tutor: stopped by Ctrl+C.\n")


def test_ctrl_c_where_an_exception_would_be_lost():
    script = """
import signal, sys
from tutor.cli import main
from tutor.commands import topics
class Interrupting:
    def __del__(self):
        signal.raise_signal(signal.SIGINT)
topics.run = lambda args: Interrupting() and 0
sys.exit(main(["topics"]))
"""
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=False)
    assert (done.returncode, done.stderr) == (130, "nn-tutor: stopped by Ctrl+C.\n")


def test_ctrl_c_during_a_write_leaves_no_file(tmp_path):
    script = """
import io, signal, sys
from tutor import new_files
from tutor.cli import main
class Interrupted(io.FileIO):
    def write(self, data):
        super().write(data[:10])
        signal.raise_signal(signal.SIGINT)
new_files.open = Interrupted
sys.exit(main(["new", "network", "-o", sys.argv[1]]))
"""
    done = subprocess.run([sys.executable, "-c", script, tmp_path / "a.toml"], capture_output=True, check=False)
    assert (done.returncode, (tmp_path / "a.toml").exists()) == (130, False)


def test_ctrl_c_while_a_pdf_is_replaced_leaves_only_the_old_one(tmp_path):
    script = """
import pathlib, signal, sys
from tutor.cli import main
from tutor.printing import jobs, typesetting
typesetting.require_typst = jobs.document_for = lambda *_: None
typesetting.typeset = lambda *_: b"new"
pathlib.Path.replace = lambda *_: signal.raise_signal(signal.SIGINT)
sys.exit(main(["print", "formulas", "--force", "-o", sys.argv[1]]))
"""
    (path := tmp_path / "account/a.pdf").write_text("old")
    done = subprocess.run([sys.executable, "-c", script, path], capture_output=True, check=False)
    assert (done.returncode, path.read_text(), list(path.parent.glob("*.tmp"))) == (130, "old", [])


def test_an_interrupt_sent_to_a_screen_restores_the_terminal(home):
    with Terminal([sys.executable, "-m", "tutor"], home) as terminal:
        terminal.wait_for("^g help")
        terminal.settle()
        terminal.process.send_signal(signal.SIGINT)
        terminal.exit_status()
        assert (terminal.echoes, "Traceback" in terminal.text) == (True, False)


def test_ctrl_c_while_a_class_is_made(cli, monkeypatch):
    class Interrupting:
        def __set_name__(self, owner, name):
            raise KeyboardInterrupt

    monkeypatch.setattr("tutor.commands.topics.run", lambda _: type("Made", (), {"field": Interrupting()}))
    assert cli("topics") == (130, "", "nn-tutor: stopped by Ctrl+C.\n")
