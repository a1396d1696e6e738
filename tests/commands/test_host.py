"""A class on one account, through a real sshd on loopback."""

import os
import shutil
import socket
import subprocess
import time
from contextlib import suppress
from pathlib import Path

import pytest

from tests.commands.conftest import ROOT
from tests.support.terminal import Terminal
from tutor.store.drills import Work
from tutor.store.events import Moved, NotebookNotes, ThemeChosen
from tutor.store.folder import Store

SSHD = shutil.which("sshd", path=f"{os.defpath}:/usr/sbin")
KEY = "ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIExampleExampleExampleExampleExampleExample0"


@pytest.mark.parametrize("name", ["../x", "a/b", ".", "", "a b", 'a"', "a\n", "$(id)", "x" * 33])
def test_bad_names_are_refused(cli, home, tmp_path, name):
    (tmp_path / "key.pub").write_text(KEY)
    assert cli("host", "add", name, tmp_path / "key.pub")[0] == 2
    assert not home.exists()


@pytest.mark.parametrize("text", ["", f"{KEY} me\n{KEY}", f'command="sh" {KEY}', "-----BEGIN OPENSSH PRIVATE KEY-----"])
def test_only_one_plain_public_key_is_taken(cli, tmp_path, text):
    (tmp_path / "key.pub").write_text(text)
    assert cli("host", "add", "first", tmp_path / "key.pub")[0] == 2


def test_a_key_saved_on_windows_gives_the_same_line(cli, tmp_path):
    (tmp_path / "plain.pub").write_text(KEY)
    (tmp_path / "windows.pub").write_bytes(f"\ufeff{KEY} me@pc\r\n".encode())
    plain, windows = (cli("host", "add", "first", tmp_path / name)[1] for name in ("plain.pub", "windows.pub"))
    assert plain == windows
    assert plain.strip().endswith(f"{KEY} first")


def until(condition, patience=10):
    deadline = time.monotonic() + patience
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.05)


@pytest.fixture
def ssh(cli, tmp_path):
    """Starts a server for the learners "first" and "second", and gives the command with which each logs in."""
    if not SSHD:
        pytest.skip("needs sshd, from openssh-server")
    for name in ("server", "first", "second"):
        subprocess.run(["ssh-keygen", "-q", "-t", "ed25519", "-N", "", "-f", tmp_path / name], check=True)
    lines = [cli("host", "add", name, tmp_path / f"{name}.pub")[1] for name in ("first", "second")]
    without_final_newline = (tmp_path / "server.pub").read_text().strip()
    (tmp_path / "keys").write_text(without_final_newline + "".join(lines))
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    (tmp_path / "config").write_text(
        f"ListenAddress 127.0.0.1:{port}\nHostKey {tmp_path}/server\nAuthorizedKeysFile {tmp_path}/keys\n"
        "AuthenticationMethods publickey\nStrictModes no\nPidFile none\n"
        f"SetEnv HOME={tmp_path}/account PYTHONPATH={ROOT}\n"
    )
    (tmp_path / "known").write_text(f"[127.0.0.1]:{port} " + (tmp_path / "server.pub").read_text())
    if os.geteuid() == 0:
        Path("/run/sshd").mkdir(exist_ok=True)  # root's sshd won't start without it
    with subprocess.Popen([SSHD, "-D", "-f", tmp_path / "config", "-E", tmp_path / "log"]) as server:
        try:
            until(lambda: (tmp_path / "log").exists() and "listening" in (tmp_path / "log").read_text())
            options = f"-F none -o IdentitiesOnly=yes -o IdentityAgent=none -o UserKnownHostsFile={tmp_path}/known"
            yield lambda name, *more: [
                "ssh",
                *options.split(),
                "-p",
                str(port),
                "-i",
                tmp_path / name,
                "127.0.0.1",
                *more,
            ]
        finally:
            server.terminate()


def tutors_running(home):
    count = 0
    for path in Path("/proc").glob("*/environ"):
        with suppress(OSError):
            count += f"NN_TUTOR_HOME={home}/learners/".encode() in path.read_bytes()
    return count


def test_two_learners_lose_their_links_and_come_back_to_where_they_were(ssh, home, cli):
    with Terminal(ssh("first"), home) as first, Terminal(ssh("second"), home) as second:
        first.wait_for("Topics")
        first.send("83????\r????\r")
        first.wait_for("3 of")
        second.wait_for("Topics")
        second.send("e1\r\r")
        second.wait_for("Question 3")
        assert tutors_running(home) == 2
    until(lambda: not tutors_running(home))
    with Terminal(ssh("first"), home) as first, Terminal(ssh("second"), home) as second:
        first.wait_for("unfinished")
        first.send("\r")
        first.wait_for("3 of")
        second.wait_for("Topics")
        second.send("e\r")
        second.wait_for("Question 3")
    stores = [Store(home / "learners" / name) for name in ("first", "second")]
    assert [(len(store.progress().unfinished), bool(store.progress().held_papers)) for store in stores] == [
        (1, False),
        (0, True),
    ]
    assert [row.split()[0] for row in cli("host", "report")[1].splitlines()] == ["Learner", "first", "second"]


def test_a_learner_gets_the_tutor_whatever_command_they_ask_for(ssh, tmp_path):
    done = subprocess.run(ssh("first", f"touch {tmp_path}/ran"), capture_output=True, text=True, input="", check=False)
    assert (done.returncode, "ssh -t" in done.stderr, (tmp_path / "ran").exists()) == (2, True, False)


def test_a_learner_can_take_their_own_data_home(ssh, home, cli, tmp_path):
    for name, theme in (("first", "light"), ("second", "terminal")):
        Store(home / "learners" / name).record(ThemeChosen(theme))
    (tmp_path / "taken").write_bytes(subprocess.check_output(ssh("first", "nn-tutor", "export"), input=b""))
    assert (cli("import", tmp_path / "taken")[0], Store(home).progress().theme) == (0, "light")
    to_a_file = subprocess.run(ssh("first", f"nn-tutor export {tmp_path}/out"), capture_output=True, input=b"")
    assert (to_a_file.returncode, (tmp_path / "out").exists()) == (2, False)


def test_the_report_puts_the_most_shared_mistake_first(cli, home, session):
    for name, mistakes in (("a", ["sign-lost"] * 5 + ["new-weight-used"]), ("b", ["new-weight-used"])):
        for mistake in mistakes:
            miss = Moved("run", "backprop.hidden", Work(), lessons=NotebookNotes({mistake: ""}))
            Store(home / "learners" / name).record(miss)
    *_, first, second = cli("host", "report")[1].splitlines()
    assert (first.split()[0], first.endswith("(2 learners)"), second.split()[0]) == ("2", True, "5")
