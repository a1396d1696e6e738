"""Wrote `format-2`, `format-2.export` and `format-2.stats.json`. It runs only against f818f1e, that format's release.

git worktree add OLD f818f1e
cd OLD && python -c "$(cat PATH/TO/write_format_2.py)" PATH/TO/format-2
"""

import os
import subprocess
import sys
from datetime import UTC, date, datetime
from pathlib import Path
from random import Random

from tests.support.clock import Clock
from tests.support.exams import solved
from tests.support.folders import answer
from tests.support.learners import Expert, Misled
from tutor.practice.exam.setter import Plan
from tutor.practice.exam.sitting import Sitting
from tutor.practice.session import Session
from tutor.store.events import ExamDaySet, SkillReset, ThemeChosen
from tutor.store.folder import Store

PRACTICE = [
    ("forward.relu", Misled("bias-dropped")),
    ("parameters.total", Expert()),
    ("descent.function", Expert()),
    ("parameters.total", Expert()),
]


def practise(home):
    """Four days of drills, a reset, two settings, a paper, and a drill that is left part-way."""
    clock = Clock(datetime(2026, 12, 28, 9, tzinfo=UTC))
    session = Session(Store(home, clock), Random(1), clock.ticks)
    for skill, learner in PRACTICE:
        session.practise(skill)
        clock.advance(seconds=60)
        learner.work(session)
        clock.advance(days=1)
    session.store.record(SkillReset("descent.function"))
    session.store.record(ThemeChosen("light"), ExamDaySet(date(2040, 2, 6)))
    sitting = Sitting.open(session, Plan(questions=1, sources=["parameters.part"], seed=1))
    for part in solved(sitting.question) if sitting.question.options else ():
        sitting.pick(part)
    if not sitting.question.options:
        sitting.type(solved(sitting.question))
    sitting.submit()
    session.practise("forward.sigmoid", 3)
    answer(session, 2)
    session.store.close()


def main(home):
    practise(home)
    for suffix, words in {".stats.json": ["stats", "--json"], ".export": ["export"]}.items():
        command = [sys.executable, "-m", "tutor", *words]
        printed = subprocess.check_output(command, env=os.environ | {"NN_TUTOR_HOME": str(home)})
        home.with_suffix(suffix).write_bytes(printed)
    (home / "lock").unlink(missing_ok=True)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
