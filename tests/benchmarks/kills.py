"""Kills a process that is saving as fast as it can, and checks that no step it had reported is lost.

python -m tests.benchmarks.kills [KILLS]
"""

import subprocess
import sys
import tempfile
import time
from pathlib import Path
from random import Random

from tutor.store.folder import Store

LEARNER = """
import sys
from pathlib import Path
from random import Random
from tutor.practice.session import Session
from tutor.store.folder import Store

session = Session(Store(Path(sys.argv[1])), Random())
session.fixed_level = "steps"
session.practise("forward.relu")
while True:
    if not session.drill.step:
        session.next()
    session.submit(str(session.drill.sheet.value(session.drill.step)))
    print(session.store.notice, flush=True)
"""


def faults(folder, kills):
    rng, reported = Random(1), 0
    for kill in range(kills):
        with subprocess.Popen([sys.executable, "-c", LEARNER, folder], stdout=subprocess.PIPE, text=True) as learner:
            lines = [learner.stdout.readline()]
            time.sleep(rng.uniform(0, 0.03))
            learner.kill()
            lines += learner.stdout.readlines()
        store = Store(folder)
        saved, reported = store.progress().tally(["forward.relu"]).steps, reported + len(lines)
        store.unfinished()
        if saved < reported or store.notice or set(lines) != {"\n"}:
            yield f"kill {kill}: {saved} steps saved of {reported}. {store.notice}"
        reported = saved


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as name:
        found = list(faults(Path(name), kills := int(sys.argv[1]) if sys.argv[1:] else 200))
    print(*found, f"{len(found)} faults in {kills} kills.", sep="\n")
    sys.exit(bool(found))
