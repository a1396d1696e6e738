"""`nn-tutor print`: a worksheet, a mock paper, the formula sheet or the learner's mistakes, as a PDF."""

import os
import sys
from argparse import Namespace
from dataclasses import replace
from pathlib import Path
from random import Random
from time import monotonic

from tutor.commands.data import open_readable_store
from tutor.commands.named import code_in
from tutor.commands.output import overwrite_file, print_lines, write_new_file
from tutor.errors import InputError, printable
from tutor.practice import fixed_sets
from tutor.practice import problem as problems
from tutor.practice.session import Session
from tutor.printing import jobs, typesetting
from tutor.printing.jobs import FORMULAS, MISTAKES, PAPER, Job
from tutor.store.folder import Store, default_folder
from tutor.words import counted

_QUIET_START = 1.0  # seconds; a shorter job needs no report
_BETWEEN_REPORTS, _BETWEEN_LOG_LINES = 0.25, 5.0  # seconds


def run(args: Namespace) -> int:
    typesetting.require_typst()
    name = args.what.strip().lower()
    session = Session(open_readable_store() if name == MISTAKES else Store(default_folder()), Random())
    job = _job(name, args, session)
    job = replace(job, count=args.count, copies=args.copies, seed=args.seed, title=args.title or "").checked()
    path = _path(f"{job.what}.pdf" if args.output is None else args.output, may_exist=args.force)
    report = _Report()
    try:
        document = jobs.document_for(
            job, session, lambda done: report.show(f"Drawing problems: copy {done} of {job.copies}")
        )
        pdf = typesetting.typeset(document, lambda share: report.show(f"Typesetting: {share:.0%}"))
    finally:
        report.clear()
    if path is None:
        sys.stdout.buffer.write(pdf)
    else:
        write = overwrite_file if args.force else write_new_file
        write(path, pdf)
        print_lines([f"Wrote {path}.", _about_the_pages(typesetting.pages_of(document, pdf))])
    for warning in filter(None, [jobs.keep_for_their_codes(job, session), typesetting.font_warning(document)]):
        print(f"nn-tutor: {warning}", file=sys.stderr)
    return 0


def _about_the_pages(pages: typesetting.Pages) -> str:
    said = f"It has {counted(pages.total, 'page')}."
    if pages.first_of_the_keys:
        said += f" The answers start on page {pages.first_of_the_keys}."
    return said


def _job(name: str, args: Namespace, session: Session) -> Job:
    if name == PAPER:
        from tutor.commands.exam import plan_from

        if args.questions is None:
            args.questions = args.count
        elif args.count not in (None, args.questions):
            raise InputError("for a paper, --count and --questions mean the same. Give one of them.")
        return Job(PAPER, plan=plan_from(args, session.store.progress()))
    if (args.preset, args.questions, args.minutes, args.topics) != (None,) * 4:
        raise InputError("--preset, --questions, --minutes and --topics are only for `print paper`.")
    if name == FORMULAS and args.count is not None:
        raise InputError("the formula sheet has no problems, so it takes no --count.")
    if name in (FORMULAS, MISTAKES, *fixed_sets.NAMES) or problems.source_named(name):
        return Job(name)
    if code_in(args.what):
        raise InputError("that looks like the code of a problem that is printed already. Open it with nn-tutor drill.")
    return jobs.from_files(args.what)


def _path(output: str, *, may_exist: bool) -> Path | None:
    """Returns the file to write, or None for standard output. It is checked first, so that no long job is wasted."""
    if output == "-":
        if sys.stdout.isatty():
            raise InputError("a terminal can't show a PDF. Give -o FILE.pdf, or send the output to a file.")
        return None
    if not output or output.endswith(("/", os.sep)) or os.path.isdir(output):  # noqa: PTH112 (any name is safe here)
        raise InputError("-o needs the name of a file, such as sheet.pdf.")
    path = Path(output if output.lower().endswith(".pdf") else f"{output}.pdf")  # so --force replaces only a PDF
    if os.path.lexists(path) and not may_exist:
        raise InputError(f"{printable(str(path))} already exists. Choose another name with -o, or add --force.")
    if not os.path.isdir(path.parent):  # noqa: PTH112
        raise InputError(f"{printable(str(path))} can't be written, because its folder does not exist.")
    return path


class _Report:
    """Tells how a long job is going: on one line in a terminal, and now and then in a log."""

    def __init__(self) -> None:
        self._began = monotonic()
        self._is_live = sys.stderr.isatty()
        self._shown = ""
        self._due = _QUIET_START

    def show(self, doing: str) -> None:
        seconds = monotonic() - self._began
        if seconds < self._due:
            return
        self._due = seconds + (_BETWEEN_REPORTS if self._is_live else _BETWEEN_LOG_LINES)
        line = f"{doing} ({seconds:.0f} s)"
        print(f"\r{line:{len(self._shown)}}" if self._is_live else f"{line}\n", end="", file=sys.stderr, flush=True)
        self._shown = line

    def clear(self) -> None:
        if self._is_live and self._shown:
            print(f"\r{' ' * len(self._shown)}\r", end="", file=sys.stderr, flush=True)
