"""The command line. Each command imports only what it needs, so that all start quickly.

The imports at the top are those that take no time. The rest happen inside `main`, where Ctrl+C is caught.
"""

import gc
import os
import sys

TYPE_CHECKING = False  # mypy takes this as true, and `typing` is not imported
if TYPE_CHECKING:
    import argparse
    from collections.abc import Sequence
    from typing import TextIO

FAILED = 2
INTERRUPTED = 130  # as a shell reports Ctrl+C
# The modules of the commands that can't have one of their own name.
_MODULES = {None: "home", "import": "merge", "print": "pdf"}
_STOPPED = "stopped by Ctrl+C."


def main(argv: "Sequence[str] | None" = None) -> int:
    gc.set_threshold(50_000)  # imports and worksheets make many objects and almost no garbage
    try:
        _replace_closed_streams()
        return _run_and_explain_errors(argv)
    except (KeyboardInterrupt, RuntimeError) as error:
        # Python 3.11 wraps a Ctrl+C in a RuntimeError if it comes while a class is being made.
        if not isinstance(error, KeyboardInterrupt) and not isinstance(error.__cause__, KeyboardInterrupt):
            raise
        _discard(sys.stdout)  # or the exit would wait for a reader that has paused, such as `less`
        _complain(_STOPPED)
        return INTERRUPTED
    finally:
        for stream in (sys.stdout, sys.stderr):
            try:
                stream.flush()
            except OSError:  # Python's own last flush must not fail again, with a message of its own
                _discard(stream)
        gc.freeze()  # or Python looks through every object once more as it exits
        gc.enable()


def _run_and_explain_errors(argv: "Sequence[str] | None") -> int:
    from tutor.commands.ctrl_c import on_ctrl_c
    from tutor.errors import InputError, printable

    try:
        with on_ctrl_c(_stop_at_once):
            return _run(_parse(argv))
    except BrokenPipeError:  # the reader has all that it wants, as after `| head`
        return 0
    except InputError as error:
        message = str(error)
    except OSError as error:
        cause = error.strerror or str(error) or type(error).__name__
        message = f"{error.filename}: {cause}" if error.filename else cause
    _complain(printable(message))
    return FAILED


def _parse(argv: "Sequence[str] | None") -> "argparse.Namespace":
    from contextlib import redirect_stdout
    from io import StringIO

    from tutor.commands.arguments import parser
    from tutor.commands.output import print_exactly
    from tutor.errors import printable

    printed = StringIO()
    try:
        with redirect_stdout(printed):  # argparse would hide a failure to print --help or --version
            args, extra = parser().parse_known_args(argv)
    finally:
        if printed.getvalue():
            print_exactly(printed.getvalue().removesuffix("\n"))
    if args.command == "check" and not any(word.startswith("--") for word in extra):
        args.values += extra  # argparse drops positionals that follow an option
    elif extra:
        parser().error(f"unrecognized arguments: {printable(' '.join(extra))}")
    return args


def _run(args: "argparse.Namespace") -> int:
    from importlib import import_module

    from tutor import plain

    if args.command in ("check", "solve"):
        gc.disable()  # they are over before a long sheet's objects are garbage, and collecting would double their time
    if args.ascii:
        os.environ[plain.SETTING] = "1"
    status: int = import_module(f"tutor.commands.{_MODULES.get(args.command, args.command)}").run(args)
    sys.stdout.flush()
    return status


def _stop_at_once(*_: object) -> None:
    """Ends without a KeyboardInterrupt, which can crash msgspec or get lost in an import. Saves survive any stop."""
    if "textual" in sys.modules:  # a screen may be open, and it needs the exception to restore the terminal
        raise KeyboardInterrupt
    try:
        _complain(_STOPPED)
    finally:
        os._exit(INTERRUPTED)


def _replace_closed_streams() -> None:
    """Python sets a closed stream to None, and `print` then loses the output or sends errors to standard output.

    Each replacement is opened in the wrong direction, so that using it raises OSError, as a closed file should.
    """
    if sys.stdin is None:
        sys.stdin = os.fdopen(os.open(os.devnull, os.O_WRONLY), "r", closefd=False)
    if sys.stdout is None:
        sys.stdout = os.fdopen(os.open(os.devnull, os.O_RDONLY), "w", closefd=False)
    if sys.stderr is None:
        sys.stderr = os.fdopen(os.open(os.devnull, os.O_RDONLY), "w", closefd=False)


def _complain(message: str) -> None:
    try:
        print(f"nn-tutor: {message}", file=sys.stderr, flush=True)
    except OSError:  # only the exit status is left to tell of it
        _discard(sys.stderr)


def _discard(stream: "TextIO") -> None:
    """Sends whatever is still to be written to nowhere."""
    try:
        descriptor = stream.fileno()
    except OSError:  # a stream in memory neither waits nor fails
        return
    os.dup2(os.open(os.devnull, os.O_WRONLY), descriptor)
