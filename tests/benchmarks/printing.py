"""Times `nn-tutor print`, in turn with a bare Textual app's start. Each round has another seed.

python -m tests.benchmarks.printing [ROUNDS]
"""

import os
import sys
import tempfile
from collections import defaultdict
from pathlib import Path
from statistics import median

from tests.benchmarks.graphs import as_toml, bare_start, command
from tests.support.graphs import LARGE
from tutor.topics import TOPICS

JOBS = {f"Ten problems of `{topic}`": [topic] for topic in TOPICS} | {
    "The formula sheet": ["formulas"],
    "A mock paper": ["paper"],
    "A graph of 300 nodes": ["large.toml"],
    "6 copies of `backprop`": ["backprop", "--copies", "6"],
    "60 copies of `backprop`": ["backprop", "--copies", "60"],
    "6 mock papers": ["paper", "--copies", "6"],
    "60 mock papers": ["paper", "--copies", "60"],
}


def main(rounds=3):
    times, bare_starts = defaultdict(list), []
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        os.environ["NN_TUTOR_HOME"] = folder
        Path("large.toml").write_text(as_toml(LARGE["tangled"](300)))
        for seed in range(int(rounds)):
            for name, words in JOBS.items():
                bare_starts.append(bare_start(folder)[0])
                times[name].append(command(["print", *words, "--seed", f"{seed + 1}000", "--force"], 0)[0])
    bare = median(bare_starts)
    print(f"| | Time, ms | × bare's start |\n|---|--:|--:|\n| Bare: start | {1000 * bare:,.0f} | 1.00 |")
    for name, seconds in times.items():
        print(f"| {name} | {1000 * median(seconds):,.0f} | {median(seconds) / bare:.2f} |")


if __name__ == "__main__":
    main(*sys.argv[1:])
