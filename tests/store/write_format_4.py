"""Wrote `format-4`, `format-4.export` and `format-4.stats.json`. It runs only against 0ca14c9, that format's release.

git worktree add OLD 0ca14c9
cd OLD && python -c "$(cat PATH/TO/write_format_4.py)" PATH/TO/format-4
"""

import sys
from datetime import UTC, datetime
from pathlib import Path
from random import Random

from tests.store import write_format_2
from tests.support.clock import Clock
from tests.support.exams import solved
from tests.support.folders import answer, solve
from tutor.practice import fixed_sets
from tutor.practice.exam.setter import Plan, fixed_plan
from tutor.practice.exam.sitting import Sitting
from tutor.practice.session import Session
from tutor.store.events import BeyondGateChosen, PageTurned, TimeRead
from tutor.store.folder import Store


def respond(sitting):
    if sitting.question.options:
        for option in sitting.question.keys:
            sitting.pick(option)
    else:
        sitting.type(solved(sitting.question))


def practise(home):
    """Makes each kind of event and each field that format 4 added."""
    clock = Clock(datetime(2027, 1, 3, 10, tzinfo=UTC))
    session = Session(Store(home, clock), Random(4), clock.ticks)
    session.fixed_level = "steps"
    session.store.record(BeyondGateChosen(True), PageTurned("perceptron", "bias", 3, 9, done="weights", seconds=40))
    solve(session, "optimisers.momentum", 1)
    session.store.record(TimeRead(25, session.run.id), TimeRead(15))
    solve(session, "losses.concepts", 3)

    # The first question of a fixed set is drilled, so the paper has it as one that was met before.
    session.begin(fixed_sets.load("real-gate").questions[0].problem(), "real-gate")
    answer(session, 99)
    sitting = Sitting.open(session, fixed_plan("real-gate"))
    for _ in range(2):
        clock.advance(seconds=5)
        respond(sitting)
        sitting.next(marked=False)
    sitting.submit()

    # This paper is tailored to the statements that were shown. Its first answer is left without Save & Next.
    clock.advance(hours=1)
    respond(Sitting.open(session, Plan(questions=2, sources=["losses.concepts", "backprop.neuron"])))
    session.store.close()


if __name__ == "__main__":
    write_format_2.practise = practise
    write_format_2.main(Path(sys.argv[1]))
