"""Prints for a person or for a script, or writes a new file."""

import errno
import io
import signal
import sys
import textwrap
from collections.abc import Iterable

from tutor import new_files, plain
from tutor.commands.ctrl_c import on_ctrl_c
from tutor.errors import InputError, without_controls

WIDTH = 79


def print_json(value: object) -> None:
    import json  # `--help` prints through this module, and does not need it

    print_exactly(json.dumps(value, indent=1))


def print_lines(lines: Iterable[str]) -> None:
    text = "\n".join(map(without_controls, "\n".join(lines).split("\n")))  # some of it is users' text
    print_exactly("".join(plain.spelt(text)) if plain.wanted() else text)


def print_exactly(text: str) -> None:
    try:
        if isinstance(sys.stdout, io.TextIOWrapper):
            sys.stdout.reconfigure(encoding="utf-8", errors="replace")  # the maths needs it, whatever the locale says
        print(text, flush=True)
    except BrokenPipeError:  # not a failure: the reader has stopped reading
        raise
    except OSError as error:
        cause = "it is closed" if error.errno == errno.EBADF else error.strerror
        raise InputError(f"standard output can't be written ({cause}).") from None


# Ctrl+C usually ends a command at once. In these two it raises an exception, so that an unfinished file is removed.
write_new_file = on_ctrl_c(signal.default_int_handler)(new_files.write)
overwrite_file = on_ctrl_c(signal.default_int_handler)(new_files.overwrite)


def wrapped(text: str, indent: int = 0) -> str:
    return textwrap.fill(text, WIDTH, initial_indent=" " * indent, subsequent_indent=" " * indent)
