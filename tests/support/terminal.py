"""Runs a command in a real pseudo-terminal, and reads its screen."""

import fcntl
import os
import pty
import select
import signal
import struct
import subprocess
import sys
import termios
import time
from contextlib import suppress
from pathlib import Path

import pyte

NN_TUTOR = str(Path(sys.executable).with_name("nn-tutor"))
# Without its cached bytecode, every command would compile the whole package as it starts.
_NOT_INHERITED = ("NO_COLOR", "COLUMNS", "LINES", "PYTHONDONTWRITEBYTECODE")


class Terminal:
    def __init__(self, command, home, size=(80, 24), **env):
        self.screen = pyte.Screen(*size)
        self.screen.write_process_input = self._reply
        self.received = 0  # bytes
        self._stream = pyte.ByteStream(self.screen)
        self._master, slave = pty.openpty()
        self._set_size(*size)
        inherited = {name: value for name, value in os.environ.items() if name not in _NOT_INHERITED}
        usual = {"TERM": "xterm-256color", "COLORTERM": "truecolor", "NN_TUTOR_HOME": str(home)}
        self.process = subprocess.Popen(
            command, stdin=slave, stdout=slave, stderr=slave, env=inherited | usual | env, start_new_session=True
        )
        os.close(slave)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.kill()
        self.process.wait()
        self.hang_up()

    def hang_up(self):
        """With no SIGHUP, as the terminal is not the program's controlling one."""
        if self._master is not None:
            os.close(self._master)
            self._master = None

    @property
    def text(self):
        """The same as pyte's `display`, which is slow because it measures every character."""
        rows, columns = (self.screen.buffer[y] for y in range(self.screen.lines)), range(self.screen.columns)
        return "\n".join("".join([row[x].data for x in columns]) for row in rows)

    @property
    def echoes(self):
        return bool(termios.tcgetattr(self._master)[3] & termios.ECHO)

    def send(self, keys):
        os.write(self._master, keys.encode(errors="surrogateescape"))

    def resize(self, columns, rows):
        self._set_size(columns, rows)
        self.screen.resize(rows, columns)
        self.process.send_signal(signal.SIGWINCH)

    def wait_for(self, text, patience=20):
        """Returns the time at which the bytes that completed `text` arrived."""
        deadline, arrived = time.perf_counter() + patience, time.perf_counter()
        while text not in self.text:
            assert time.perf_counter() < deadline, f"never saw {text!r} in:\n{self.text}"
            arrived = self._read(0.05) or arrived
        return arrived

    def settle(self, quiet=0.25):
        while self._read(quiet):
            pass

    def bytes_for(self, keys, shown, quiet=0.25):
        """How many the program sends in reply to the keys, until it has shown that text and gone quiet."""
        before = self.received
        self.send(keys)
        self.wait_for(shown)
        self.settle(quiet)
        return self.received - before

    def timed(self, keys, quiet=0.25):
        """The seconds until the last byte of the reply to the keys, and the number of bytes.

        The bytes are put on the screen only afterwards, so that the time is the program's own.
        """
        started, data = time.perf_counter(), b""
        self.send(keys)
        arrived = None
        while select.select([self._master], [], [], quiet if data else 5)[0]:
            data, arrived = data + os.read(self._master, 1 << 16), time.perf_counter()
        assert arrived, f"no reply to {keys!r} in:\n{self.text}"
        self.received += len(data)
        self._stream.feed(data)
        return arrived - started, len(data)

    def exit_status(self):
        self.settle()
        return self.process.wait(10)

    def _read(self, patience):
        if not select.select([self._master], [], [], patience)[0]:
            return None
        arrived = time.perf_counter()
        try:
            data = os.read(self._master, 1 << 16)
        except OSError:  # the program has ended
            return None
        self.received += len(data)
        self._stream.feed(data)
        return arrived if data else None

    def _reply(self, text):
        """To a question about its status, as a real terminal does."""
        with suppress(OSError):  # the program has ended
            self.send(text)

    def _set_size(self, columns, rows):
        fcntl.ioctl(self._master, termios.TIOCSWINSZ, struct.pack("4H", rows, columns, 0, 0))
