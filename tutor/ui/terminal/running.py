"""Runs an app until it exits, is told to stop, or loses its terminal."""

import asyncio
import select
import signal
import sys
from collections.abc import Callable
from threading import Thread, main_thread
from typing import Any

from textual.app import App
from textual.driver import Driver

ASK_FOR_KITTY = "\x1b[>1u"
SECONDS_TO_EXIT = 5  # after a signal; an app that takes longer is stuck, and is killed


def run_app(app: App[Any], on_hang_up: Callable[[], object] | None = None) -> int:
    """Returns the exit status. If the terminal has gone, `on_hang_up` is called once the app has stopped."""
    if sys.platform == "win32":
        app.driver_class = without_kitty(app.driver_class)
        app.run()
        return app.return_code or 0

    from tutor.ui.terminal.driver import TerminalDriver  # Windows has no termios

    app.driver_class = TerminalDriver
    received: list[int] = []

    async def run_until_signalled() -> None:
        loop = asyncio.get_running_loop()

        def stop(number: int, _frame: object) -> None:
            if not received and loop.is_running():
                signal.alarm(SECONDS_TO_EXIT)
                loop.call_soon_threadsafe(app.exit, None, 128 + number)  # the app's own exit restores the terminal
            received.append(number)

        # These are not the loop's own handlers, which would never run if the app were stuck.
        signal.signal(signal.SIGTERM, stop)
        signal.signal(signal.SIGHUP, stop)
        if sys.platform == "linux":  # elsewhere poll does not work on terminals
            Thread(target=_signal_when_the_terminal_goes, daemon=True).start()
        await app.run_async()

    try:
        asyncio.run(run_until_signalled())
    finally:
        signal.alarm(0)
        signal.signal(signal.SIGTERM, signal.SIG_DFL)
        signal.signal(signal.SIGHUP, signal.SIG_IGN)  # it often comes twice, and must not cut the last save short
        if on_hang_up and signal.SIGHUP in received:
            on_hang_up()
    return app.return_code or 0


def without_kitty(stock: type[Driver]) -> type[Driver]:
    """Textual's Windows driver asks for the kitty protocol even when it has been told not to read it."""

    def write(self: Driver, data: str) -> None:
        if data != ASK_FOR_KITTY:
            stock.write(self, data)

    return type(stock.__name__, (stock,), {"write": write})


def _signal_when_the_terminal_goes() -> None:
    """The system sends SIGHUP only for a process's controlling terminal."""
    watch = select.poll()
    watch.register(0, 0)  # a hang-up of standard input is reported whatever is asked for
    watch.poll()
    signal.pthread_kill(main_thread().ident or 0, signal.SIGHUP)
