"""Wrote the folder `format-1`, and `format-1.stats.json`. It runs only against commit 2b2a430, the format's release.

git worktree add OLD 2b2a430
cd OLD && python -c "$(cat PATH/TO/write_format_1.py)" PATH/TO/format-1
"""

import os
import subprocess
import sys
from datetime import UTC, datetime
from pathlib import Path
from random import Random

from tests.support.clock import Clock
from tests.support.exams import keys_for, paper_for
from tests.support.learners import Expert, Misled, right, sit
from tests.support.terminal import Terminal
from tutor.practice.session import Session
from tutor.store.folder import Store

APP = [sys.executable, "-m", "tutor"]


def practise_for_months(home):
    """Long enough for the earliest days to move to a file of their own."""
    clock = Clock(datetime(2026, 9, 1, 9, tzinfo=UTC))
    session = Session(Store(home), Random(1), clock, clock.ticks)
    for _ in range(70):
        session.practise("parameters.total")
        while step := session.drill.step:
            clock.advance(seconds=20)
            session.submit(right(session.drill.sheet, step))
        clock.advance(days=1)
    for learner in (Misled("sigmoid-sign"), Expert(), Expert(), Misled("new-weight-used"), Misled("bias-dropped")):
        sit(session, clock, learner)


def use(home, words, *keys):
    with Terminal([*APP, *words], home) as terminal:
        terminal.wait_for("help")
        for burst in keys:
            terminal.send(burst)
            terminal.settle()


def main(home):
    practise_for_months(home)
    answers = [keys_for(question) + "\r" for question in paper_for(1, questions=5).questions]
    use(home, ["exam", "--preset", "sprint", "--seed", "1"], *answers[:4], "\x13y")
    answers = [keys_for(question) + "\r" for question in paper_for(2, questions=5).questions]
    use(home, ["exam", "--preset", "sprint", "--seed", "2"], *answers[:2])
    use(home, [], "\x14", "s", "d6 Feb 2040\r")
    use(home, [], "m", "1", "Sheet 3\r1-1\r3\r\r2", "\x13", "\r", "6\r0.5\r")
    use(home, [], "m", "3", "A draft\r7-5")
    use(home, ["drill", "backprop.chain", "--seed", "2", "--level", "steps"], "????\r", "98765\r", "?")
    use(home, ["drill", "forward.relu", "--seed", "3", "--level", "steps"], "????\r????\r????\r")
    stats = subprocess.check_output([*APP, "stats", "--json"], env=os.environ | {"NN_TUTOR_HOME": str(home)})
    home.with_suffix(".stats.json").write_bytes(stats)
    (home / "lock").unlink(missing_ok=True)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
