"""The tiny app in a real pseudo-terminal."""

import os
import sys
import termios
import time

import pyte

from tests.support.terminal import Terminal

COMMAND = [sys.executable, "-m", "tests.terminal.tiny_app"]
_MARK = "§"


class _RecordingStream(pyte.ByteStream):
    everything = b""

    def feed(self, data):
        self.everything += data
        super().feed(data)


class TinyTerminal(Terminal):
    def __init__(self, folder, command=COMMAND, replies=True, **env):
        self._events, self._seen = folder / "events", 0
        self._events.touch()
        super().__init__(command, folder, EVENTS=str(self._events), **env)
        self._stream = _RecordingStream(self.screen)
        if not replies:  # to a question about its status; nearly every real terminal does
            self.screen.write_process_input = lambda _: None

    def started(self):
        self.wait_for("the last row")
        self.settle(0.1)
        return self

    @property
    def events(self):
        return self._events.read_text(encoding="utf-8").splitlines()[self._seen :]

    @property
    def output(self):
        return self._stream.everything

    @property
    def foreground_job(self):
        return os.tcgetpgrp(self._master)

    def wait_until(self, condition, patience=10):
        deadline = time.perf_counter() + patience
        while not condition():
            assert time.perf_counter() < deadline, f"the app got {self.events}, and shows:\n{self.text}"
            if self._master is None:
                time.sleep(0.005)
            else:
                self._read(0.005)

    def events_from(self, *packets, gap=0.0):
        """Every event since the last call. During a gap the link is stalled, so no reply gets through."""
        for packet in packets[:-1]:
            self.send(packet)
            time.sleep(gap)
        self.send(packets[-1] + _MARK)
        self.wait_until(lambda: _MARK in self.events)
        events = self.events
        self._seen += len(events)
        self.settle(0.01)
        return events[:-1]

    def bytes_for(self, keys, text):
        before = self.received
        self.send(keys)
        self.wait_for(text)
        self.settle(0.15)
        return self.received - before

    def has_mode(self, number):
        return number << 5 in self.screen.mode  # how pyte keeps private modes

    def act_as_a_shell(self):
        """Go back to line mode and write over the screen, as a shell does when its job stops."""
        settings = termios.tcgetattr(self._master)
        settings[3] |= termios.ECHO | termios.ICANON
        termios.tcsetattr(self._master, termios.TCSANOW, settings)
        self.screen.reset()
        self.screen.draw("[1]+ Stopped")
