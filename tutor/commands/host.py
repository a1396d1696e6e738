"""`nn-tutor host`: a class on one account, with OpenSSH telling the learners apart by their keys."""

import re
import shlex
import sys
from argparse import Namespace
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from tutor import texts
from tutor.commands.output import print_lines
from tutor.errors import InputError, printable, quoted
from tutor.practice.coach.standing import is_ready
from tutor.store.folder import Store, default_folder
from tutor.words import counted

_NAME = re.compile(r"[a-z0-9][a-z0-9._-]{0,31}")
_PUBLIC_KEY = re.compile(r"((?:ssh|ecdsa|sk)-[\w@.-]+) +(AAAA[A-Za-z0-9+/]+=*)( [^\n]*)?", re.ASCII)
_MISTAKES_SHOWN = 10


def run(args: Namespace) -> int:
    learners = default_folder().absolute() / "learners"
    if args.action == "add":
        print(_add(learners, args.name.lower(), Path(args.key)))
    else:
        print_lines(_report(learners))
    return 0


def _add(learners: Path, name: str, key_file: Path) -> str:
    """The line for `authorized_keys`. Its command runs whatever the learner asks for, and no screen takes a path."""
    if not _NAME.fullmatch(name):
        raise InputError(f"{quoted(name)} can't name a learner: use up to 32 of a-z, 0-9, and after the first . _ -")
    try:
        key = _PUBLIC_KEY.fullmatch(key_file.read_text("utf-8-sig", "replace").strip())
        if not key:
            raise InputError(f"{key_file}: expected one OpenSSH public key, as in id_ed25519.pub")
        # -P keeps the account's home folder off the import path.
        command = shlex.join(["env", f"NN_TUTOR_HOME={learners / name}", sys.executable, "-P", "-m", "tutor"])
        if printable(command) != command or "\\" in command:
            raise InputError("authorized_keys can't hold this data folder's path; set NN_TUTOR_HOME to a plainer one")
        for folder in (learners.parent, learners, learners / name):
            folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        raise InputError(f"{error.filename}: {error.strerror}") from None
    escaped = command.replace('"', r"\"")
    return f'restrict,pty,command="exec {escaped}" {key[1]} {key[2]} {name}'


def _report(learners: Path) -> Iterator[str]:
    folders = sorted(path for path in learners.glob("*") if _NAME.fullmatch(path.name) and path.is_dir())
    if not folders:
        yield "No learners yet. Add one with: nn-tutor host add NAME KEY.pub"
        return
    times, makers = Counter[str](), Counter[str]()
    width = max(len("Learner"), *(len(folder.name) for folder in folders))
    yield f"{'Learner':{width}}  Problems  Skills  Ready  Standing  Last day"
    for folder in folders:
        store = Store(folder)
        progress = store.progress()
        records = progress.skills.values()
        rated = [record.standing for record in records if record.standing is not None]
        mean = f"{sum(rated) / len(rated):.0%}" if rated else ""
        counts = f"{progress.tally(progress.skills).problems:8}  {len(rated):6}  {sum(map(is_ready, records)):5}"
        row = f"{counts}  {mean:>8}  {max(progress.days, default='')}  {store.notice}"
        yield f"{folder.name:{width}}  {row}".rstrip()
        times.update({mistake: record.count for mistake, record in progress.mistakes.items()})
        makers.update(progress.mistakes.keys())
    if times:
        yield "\nCommonest mistakes"
    for mistake in sorted(times, key=lambda each: (-makers[each], -times[each]))[:_MISTAKES_SHOWN]:
        yield f"{times[mistake]:5} × {texts.mistake_name(mistake)} ({counted(makers[mistake], 'learner')})"
