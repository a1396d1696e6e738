"""Measures what a long history costs, in a real pseudo-terminal, interleaved with a bare Textual app.

python -m tests.benchmarks.storage [ROUNDS] [DAYS]
"""

import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import median

from tests.benchmarks import history
from tests.benchmarks.speed import BARE, Run
from tests.support.terminal import NN_TUTOR

SIZES = (100, 100_000)  # events


def timed(run, name, home, *words):
    started = time.perf_counter()
    subprocess.run([NN_TUTOR, *words], capture_output=True, env={"NN_TUTOR_HOME": str(home)}, check=True)
    run.times[name].append(time.perf_counter() - started)


def one_round(run, homes, seed):
    with run.open("Bare: start", [sys.executable, "-c", BARE], "ready"):
        pass
    for size, home in homes.items():
        with run.open(f"Start to home, {size:,} events", [NN_TUTOR], "Topics", home) as app:
            run.press(f"Home to progress, {size:,} events", app, "s", "› Progress")
        words = [NN_TUTOR, "drill", "backprop.hidden", "--seed", str(seed), "--level", "steps"]
        with run.open(f"Start to a drill, {size:,} events", words, "1 of", home) as app:
            for wrong in ("901", "902", "903", "904"):
                app.send("=" + wrong)
                app.settle(0.1)
                run.press(f"Enter to verdict, {size:,} events", app, "\r", f"{wrong} is not")
            app.send("\x0e")
            app.settle(0.1)
        timed(run, f"`stats`, {size:,} events", home, "stats")
    long, exported, other = homes[SIZES[-1]], run.folder / "exported", run.folder / "other"
    (long / "progress.json").unlink()
    timed(run, "`stats` with a full rebuild", long, "stats")
    (long / "progress.json").unlink()
    with run.open("Start to home with a full rebuild", [NN_TUTOR], "Topics", long):
        pass
    timed(run, "`export`", long, "export", exported)
    timed(run, "`import` into an empty folder", other, "import", exported)
    timed(run, "`import` again", other, "import", exported)
    exported.unlink()
    shutil.rmtree(other)


def main(rounds=15, days=365):
    with tempfile.TemporaryDirectory() as name:
        run = Run(Path(name), (80, 24))
        events = history.practise(run.folder / "real", days)
        megabytes = {path.name: path.stat().st_size / 1e6 for path in (run.folder / "real").iterdir()}
        homes = {size: history.repeated(run.folder / str(size), events, size) for size in SIZES}
        for seed in range(1, rounds + 1):
            one_round(run, homes, seed)
    bare = median(run.times["Bare: start"])
    print("| | Median | × bare's start |\n|---|--:|--:|")
    for name, times in run.times.items():
        print(f"| {name} | {median(times) * 1000:.1f} ms | {median(times) / bare:.2f} |")
    print(f"\n{days} days gave {len(events):,} events.")
    print(f"The journal is {megabytes['journal.jsonl']:.1f} MB, and the snapshot {megabytes['progress.json']:.2f} MB.")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
