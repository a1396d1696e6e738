"""Kills the full-screen app many times, and reports any step that it showed as marked but did not keep.

python -m tests.benchmarks.kills [KILLS]
"""

import sys
import tempfile
from pathlib import Path

from tests.support.kills import SKILL, faults
from tutor.store.folder import Store

if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as name:
        found = list(faults(Path(name), kills := int(sys.argv[1]) if sys.argv[1:] else 200))
        steps = Store(Path(name)).progress().tally([SKILL]).steps
    print(*found, f"{len(found)} faults in {kills} kills, over {steps} steps.", sep="\n")
    sys.exit(bool(found) or steps < kills)  # with fewer steps, the kills came too soon to show anything
