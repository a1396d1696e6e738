"""`nn-tutor host add`: gives a key to one learner, and prints their line for `authorized_keys`."""

import re
import sys
from pathlib import Path

from tutor.commands import authorized_keys
from tutor.commands.output import print_exactly
from tutor.commands.public_key import read_public_key
from tutor.errors import InputError, printable, quoted

_NAME = re.compile(r"[a-z0-9][a-z0-9._-]{0,31}")
_OWNERS = ".keys"  # no learner's name begins with a dot


def add_learner(learners: Path, name: str, key_file: Path, *, reassign: bool) -> None:
    if not _NAME.fullmatch(name):
        raise InputError(f"{quoted(name)} can't name a learner: use up to 32 of a-z, 0-9, and after the first . _ -")
    key = read_public_key(key_file)
    new_line = authorized_keys.line_for(learners / name, key)
    old_lines = list(authorized_keys.lines_with(key))
    for line in old_lines:
        _refuse_if_not_theirs(line, name)
    for folder in (learners.parent, learners):
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    # A learner who already logs in with the key owns it, whatever was recorded before.
    _claim(learners, name, key, take_over=reassign or bool(old_lines))
    # The file may lack its final newline, and through a pipe there is no way to look. sshd skips an empty line.
    print_exactly(f"\n{new_line}")
    for line in old_lines:
        if line.text != new_line:
            advice = f"{name} has an older line for this key, which OpenSSH will use first. Delete {line.place}."
            print(f"nn-tutor: {printable(advice)}", file=sys.stderr)


def _refuse_if_not_theirs(line: authorized_keys.Line, name: str) -> None:
    """OpenSSH uses the first line that matches a key, so a line added after this one would do nothing."""
    if line.learner is None:
        raise InputError(
            f"this key already logs in to the account, on {line.place}, so it would not open the tutor. "
            f"Use a separate key for {name}."
        )
    if line.learner != name:
        raise InputError(
            f"this key belongs to {line.learner}. To give it to {name}, delete {line.place}, "
            "and run this command again with --reassign."
        )


def _claim(learners: Path, name: str, key: str, *, take_over: bool) -> None:
    """Makes the learner's folder and records the key as theirs, unless it is recorded as another learner's."""
    from filelock import FileLock  # slow to import, and the report does not need it

    path = learners / _OWNERS
    with FileLock(f"{path}.lock", mode=0o600), path.open("a+", encoding="utf-8", errors="replace") as file:
        file.seek(0)
        records = file.read()
        owner = _owners(records).get(key)
        if owner not in (None, name) and not take_over:
            raise InputError(
                f"this key belongs to {owner}. If {owner} no longer has a line with it, "
                f"give it to {name} by running this command again with --reassign."
            )
        (learners / name).mkdir(mode=0o700, exist_ok=True)
        if owner != name:
            if records and not records.endswith("\n"):  # someone has edited the file
                file.write("\n")
            file.write(f"{key} {name}\n")


def _owners(records: str) -> dict[str, str]:
    """Returns each key's learner. A line is "TYPE BASE64 NAME", and a later line overrules an earlier one."""
    return dict(re.findall(r"^(\S+ \S+) (\S+) *$", records, re.MULTILINE))
