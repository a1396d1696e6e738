"""What has been asked for, and the document that it makes."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from random import Random

from tutor import __version__
from tutor.errors import InputError, printable
from tutor.practice import fixed_sets
from tutor.practice import problem as problems
from tutor.practice.codes import finding, making
from tutor.practice.exam.setter import Plan
from tutor.practice.problem import Problem
from tutor.practice.session import Session
from tutor.printing import worksheet
from tutor.printing.document import Document, Part
from tutor.printing.questions import check_size
from tutor.printing.worksheet import Coded

PAPER, FORMULAS, MISTAKES = "paper", "formulas", "mistakes"
USUAL_COUNT, USUAL_MISTAKES = 10, 5
MOST_PROBLEMS, MOST_COPIES, MOST_IN_ALL, _MOST_STEPS_IN_ALL = 100, 200, 3000, 4000
_STANDARD_PAPER = Plan()
_LONGEST_TITLE, _LARGEST_SEED = 120, 10**15


@dataclass(frozen=True)
class Job:
    what: str  # a topic, a skill, a fixed set, PAPER, FORMULAS or MISTAKES; or else the name of the `files`
    files: Sequence[Problem] = ()
    count: int | None = None
    copies: int = 1
    seed: int | None = None
    title: str = ""
    plan: Plan = _STANDARD_PAPER

    @property
    def is_fresh(self) -> bool:
        """Whether it draws problems, so that its copies can differ."""
        is_fixed = self.files or self.plan.fixed or self.what in (FORMULAS, MISTAKES, *fixed_sets.NAMES)
        return not is_fixed

    @property
    def is_a_worksheet(self) -> bool:
        """Whether it is a worksheet of fresh problems, from a topic or a skill."""
        return self.is_fresh and self.what != PAPER

    @property
    def problems_a_copy(self) -> int:
        return self.plan.questions if self.what == PAPER else self.count or USUAL_COUNT

    def checked(self) -> "Job":
        if self.count is not None and not 1 <= self.count <= MOST_PROBLEMS:
            raise InputError(f"count: expected 1 to {MOST_PROBLEMS}")
        if not 1 <= self.copies <= MOST_COPIES:
            raise InputError(f"copies: expected 1 to {MOST_COPIES}")
        if self.copies > 1 and not self.is_fresh:
            raise InputError("copies of this would all be the same. Make one, and ask your printer for the rest.")
        if self.copies * self.problems_a_copy > MOST_IN_ALL:
            raise InputError(f"one PDF can hold {MOST_IN_ALL:,} problems. Print the copies in smaller batches.")
        if len(self.title) > _LONGEST_TITLE:
            raise InputError(f"title: expected {_LONGEST_TITLE} characters at most")
        if abs(self.seed or 0) >= _LARGEST_SEED:
            raise InputError("seed: expected 15 digits at most, since each printed code has to hold it")
        files = self.files[: self.count]
        for problem in files:
            check_size(problem)
        if len(files) > MOST_PROBLEMS or sum(len(each.sheet.covered) for each in files) > _MOST_STEPS_IN_ALL:
            limit = f"{MOST_PROBLEMS} files, with {_MOST_STEPS_IN_ALL:,} steps in all"
            raise InputError(f"too much to print at once: the limit is {limit}. Use --count, or a smaller folder.")
        return self


def from_files(what: str) -> Job:
    """Of a problem file or a folder. Raises InputError."""
    return Job(printable(Path(what).absolute().stem), problems.load_all(what, other_names=(PAPER, FORMULAS, MISTAKES)))


def document_for(job: Job, session: Session, on_each_copy: Callable[[int], None] = lambda _: None) -> Document:
    """Every copy's questions come before any key, so a teacher can hand out the first pages and keep the rest."""
    if job.what == FORMULAS and not job.files:
        from tutor.printing.formulas import formula_sheet

        parts = [formula_sheet(printable(job.title) or "Neural networks: formulas and traps")]
    else:
        questions, keys = [], []
        for number, (question_part, key) in enumerate(islice(_copies(job, session), job.copies), 1):
            for part in (question_part, key) if job.copies > 1 else ():
                part.about, part.on_a_new_sheet = f"Copy {number} · {part.about}", True
            questions.append(question_part)
            keys += [key] if key.items else []
            on_each_copy(number)
        parts = questions + keys
    titles = [parts[0].heading, *(problem.title for problem in job.files[: job.count])]
    users_text = " ".join(titles) if job.title or job.files else ""
    return Document(parts[0].heading, parts, f"nn-tutor {__version__}", users_text)


def keep_for_their_codes(job: Job, session: Session) -> str:
    """Keeps a copy of each problem that came from a file. It returns a warning if it can't."""
    try:
        for problem in job.files[: job.count]:
            finding.keep_a_copy(problem, session.store)
    except OSError as error:
        return f"Its codes will not work, because your data folder can't be written ({error.strerror})."
    return ""


def _copies(job: Job, session: Session) -> Iterator[tuple[Part, Part]]:
    title, seed = printable(job.title), problems.fresh_seed(session.rng) if job.seed is None else job.seed
    if job.files:
        chosen = [Coded(problem, making.code_of(problem)) for problem in job.files[: job.count]]
        yield worksheet.worksheet(title or (job.what if job.files[1:] else job.files[0].title), chosen, from_files=True)
    elif job.what == PAPER:
        from tutor.printing.paper import mock_paper

        heading = title or (job.plan.title if job.plan.fixed else "Neural networks: mock paper")
        yield from (mock_paper(heading, job.plan, seed + copy, session.store.now()) for copy in range(job.copies))
    elif job.what == MISTAKES:
        from tutor.printing.mistakes import mistakes_sheet

        seeded = Session(session.store, Random(seed))
        yield mistakes_sheet(title or "Your commonest mistakes", seeded, job.count or USUAL_MISTAKES)
    elif job.what in fixed_sets.NAMES:
        chosen = list(islice(worksheet.from_a_set(job.what), job.count))
        yield worksheet.worksheet(title or fixed_sets.load(job.what).title, chosen)
    else:
        for chosen in worksheet.fresh_copies(job.what, job.problems_a_copy, seed):
            yield worksheet.worksheet(title or worksheet.title_of(job.what), chosen)
