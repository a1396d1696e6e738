"""Makes a learner's line for OpenSSH's `authorized_keys`, and finds the lines that the account already has."""

import re
import shlex
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from tutor.commands.public_key import KEY_TYPE
from tutor.errors import InputError, printable

_FILES = ("authorized_keys", "authorized_keys2")  # sshd reads both, unless it is told otherwise
_IN_QUOTES = r'(?:\\"|[^"])*+'
_OPTIONS = rf'(?:"{_IN_QUOTES}"|[^\s"])+'
_LINE = re.compile(rf"(?:(?P<options>{_OPTIONS})\s+)??{KEY_TYPE}\s+(?P<base64>\S+)")


class Line(NamedTuple):
    place: str  # such as "line 3 of /home/class/.ssh/authorized_keys"
    text: str
    learner: str | None  # None if the line does not start the tutor for a learner


def line_for(folder: Path, key: str) -> str:
    """Returns the learner's line. Its command runs whatever they ask for, and no screen takes a path."""
    # -P keeps the account's home folder off the import path.
    command = shlex.join(["env", f"NN_TUTOR_HOME={folder}", sys.executable, "-P", "-m", "tutor"])
    if printable(command) != command or "\\" in command:
        raise InputError("authorized_keys can't hold this data folder's path; set NN_TUTOR_HOME to a plainer one")
    escaped = command.replace('"', r"\"")
    return f'restrict,pty,command="exec {escaped}" {key} {folder.name}'


def lines_with(key: str) -> Iterator[Line]:
    """Yields the account's lines that let this key log in."""
    _, base64 = key.split()
    for path in (Path.home() / ".ssh" / name for name in _FILES):
        try:
            lines = path.read_text("utf-8", "replace").split("\n")
        except (FileNotFoundError, NotADirectoryError):
            continue
        except OSError as error:
            raise InputError(f"{path} can't be read ({error.strerror}), so the key can't be checked.") from None
        for number, text in enumerate(map(str.strip, lines), start=1):
            match = _LINE.match(text)
            if match and match["base64"] == base64 and not text.startswith("#"):
                yield Line(f"line {number} of {path}", text, _learner_in(match["options"] or ""))


def _learner_in(options: str) -> str | None:
    """The name comes from the command's data folder, because anyone may edit the comment at the end of a line."""
    if not (command := re.search(rf'command="({_IN_QUOTES})"', options)):
        return None
    try:
        words = shlex.split(command[1].replace(r"\"", '"'))
    except ValueError:  # an unclosed quote, which no line of ours has
        return None
    for word in words:
        if folder := re.fullmatch(r"NN_TUTOR_HOME=.*/learners/([^/]+)/?", word):
            return folder[1]
    return None
