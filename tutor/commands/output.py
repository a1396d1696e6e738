"""Prints for a person or for a script, or writes a new file."""

import errno
import io
import json
import os
import signal
import sys
import textwrap
from collections.abc import Iterable
from contextlib import suppress
from functools import partial

from tutor import plain
from tutor.commands.ctrl_c import on_ctrl_c
from tutor.errors import InputError, without_controls

WIDTH = 79


def print_json(value: object) -> None:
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


@on_ctrl_c(signal.default_int_handler)  # so that an unfinished file is removed
def write_new_file(path: str | os.PathLike[str], data: bytes, *, private: bool = False) -> None:
    """Writes the whole file or leaves none, and never overwrites. A failure is an InputError."""
    if not path:
        raise InputError("the name of the file to write is empty.")
    unfinished = False
    try:
        with open(path, "xb", opener=partial(os.open, mode=0o600 if private else 0o666)) as file:
            unfinished = True
            file.write(data)
        unfinished = False  # only now, since a full disk may not show until the file is closed
    except FileExistsError:
        raise InputError(f"{path} already exists, and is left as it is. Choose another name.") from None
    except FileNotFoundError:
        raise InputError(f"{path} can't be written, because its folder does not exist.") from None
    except OSError as error:
        raise InputError(f"{path} can't be written ({error.strerror}).") from None
    finally:
        if unfinished:
            with suppress(OSError):
                os.unlink(path)  # noqa: PTH108


def wrapped(text: str, indent: int = 0) -> str:
    return textwrap.fill(text, WIDTH, initial_indent=" " * indent, subsequent_indent=" " * indent)
