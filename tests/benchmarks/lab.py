"""Times the lab in a real pseudo-terminal, interleaved with a bare NumPy loop and a bare Textual app. Linux only.

python -m tests.benchmarks.lab [ROUNDS] [COLUMNS ROWS]     (a round takes about 25 seconds)
"""

import os
import re
import sys
import tempfile
import time
from collections import defaultdict
from pathlib import Path
from statistics import median

from tests.benchmarks.speed import BARE
from tests.support.terminal import NN_TUTOR, Terminal
from tutor.lab.setup import Setup
from tutor.lab.training import Run  # importing the lab first holds NumPy to one thread here too

LAB = [NN_TUTOR, "lab", "--data", "circle", "--layers", "4,2", "--batch", "10", "--eta", "0.03"]
SECONDS = 4
DOWN, UP = "\x1b[B", "\x1b[A"


def bare_numpy(epochs=1000):
    """Epochs a second of the same network on the same 250 points, with nothing measured and nothing drawn."""
    import numpy as np

    rng, train = np.random.default_rng(1), Run(Setup()).train
    w1, w2, w3 = (rng.normal(0, 0.5, shape) for shape in ((2, 4), (4, 2), (2, 1)))
    b1, b2, b3 = np.zeros(4), np.zeros(2), np.zeros(1)
    started = time.perf_counter(), time.process_time()
    for _ in range(epochs):
        order = rng.permutation(250)
        xs, ts = train.x[order], train.t[order]
        for at in range(0, 250, 10):
            x, t = xs[at : at + 10], ts[at : at + 10]
            h = np.tanh(x @ w1 + b1)
            g = np.tanh(h @ w2 + b2)
            d3 = (1 / (1 + np.exp(-(g @ w3 + b3))) - t) * (0.03 / 10)
            d2 = d3 @ w3.T * (1 - g * g)
            d1 = d2 @ w2.T * (1 - h * h)
            for w, b, sent, delta in ((w1, b1, x, d1), (w2, b2, h, d2), (w3, b3, g, d3)):
                w -= sent.T @ delta
                b -= delta.sum(axis=0)
    return epochs / (time.perf_counter() - started[0]), epochs / (time.process_time() - started[1])


def processor_seconds(terminal):
    fields = Path(f"/proc/{terminal.process.pid}/stat").read_text().rpartition(")")[2].split()
    return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")


def epoch_of(terminal):
    return int(re.search(r"epoch (\d+)", terminal.screen.display[0])[1])


def run_for(terminal, seconds):
    """Runs it, with Space again whenever it settles. Gives the times at which bytes came, and the total by then."""
    started, arrivals = time.perf_counter(), [(time.perf_counter(), terminal.received)]
    while time.perf_counter() - started < seconds:
        if "space run" in terminal.screen.display[-1]:
            terminal.send(" ")
            terminal.wait_for("space pause")
        terminal._read(0.02)
        arrivals.append((time.perf_counter(), terminal.received))
    return arrivals


def pause(terminal):
    terminal.settle(0.001)
    if "space pause" in terminal.screen.display[-1]:
        terminal.send(" ")
    terminal.wait_for("space run")


def traffic(found, name, arrivals):
    (first, before), (last, after) = arrivals[0], arrivals[-1]
    found[f"Bytes a second, {name}"].append((after - before) / (last - first))
    busiest = max(
        later - sent for at, sent in arrivals for then, later in arrivals if 0 <= then - at <= 1 and later >= sent
    )
    found[f"Bytes in the busiest second, {name}"].append(busiest)


def one_round(found, size, folder):
    started = time.perf_counter()
    with Terminal([sys.executable, "-c", BARE], folder, size) as bare:
        found["Bare Textual app: start, ms"].append(1000 * (bare.wait_for("ready") - started))
    by_the_clock, by_the_processor = bare_numpy()
    found["Bare NumPy loop: epochs a second"].append(by_the_clock)
    found["Bare NumPy loop: epochs a processor second"].append(by_the_processor)

    started = time.perf_counter()
    with Terminal([*LAB, "--speed", "full"], folder, size) as lab:
        found["Lab: start, ms"].append(1000 * (lab.wait_for("space run") - started))
        lab.settle(1.5)  # the app loads other screens meanwhile
        used, started = processor_seconds(lab), time.perf_counter()
        traffic(found, "full speed", run_for(lab, SECONDS))
        pause(lab)
        found["Lab: epochs a second"].append(epoch_of(lab) / (time.perf_counter() - started))
        lab.settle(0.3)
        found["Lab: epochs a processor second"].append(epoch_of(lab) / (processor_seconds(lab) - used))

        used, sent = processor_seconds(lab), lab.received
        time.sleep(2)
        lab.settle(0.01)
        found["Paused for 2 s: processor ms"].append(1000 * (processor_seconds(lab) - used))
        found["Paused for 2 s: bytes"].append(lab.received - sent)

        for key, shown in [(DOWN, "▸ Hidden layers"), (UP, "▸ Data")] * 4:
            run_for(lab, 0.23)
            started = time.perf_counter()
            lab.send(key)
            found["An arrow key at full speed, ms"].append(1000 * (lab.wait_for(shown) - started))
        for _ in range(3):
            run_for(lab, 0.23)
            started = time.perf_counter()
            lab.send(" ")
            found["Space at full speed, ms"].append(1000 * (lab.wait_for("· paused") - started))
            lab.wait_for("space run")

    with Terminal([*LAB, "--eta", "0.1"], folder, size) as lab:
        lab.wait_for("space run")
        lab.settle(0.5)
        traffic(found, "watched", run_for(lab, 2 * SECONDS))


def main(rounds=3, columns=80, rows=24):
    found = defaultdict(list)
    for _ in range(rounds):
        with tempfile.TemporaryDirectory() as folder:
            one_round(found, (columns, rows), folder)
    print("| | Median | Least | Most |\n|---|--:|--:|--:|")
    for name, values in found.items():
        print(f"| {name} | {median(values):,.0f} | {min(values):,.0f} | {max(values):,.0f} |")
    middle = {name: median(values) for name, values in found.items()}
    pace = middle["Lab: epochs a second"] / middle["Bare NumPy loop: epochs a second"]
    key = max(middle["An arrow key at full speed, ms"], middle["Space at full speed, ms"])
    print(f"\nThe lab trains at {pace:.2f} of the bare loop's pace.")
    print(f"The slower key takes {key / middle['Bare Textual app: start, ms']:.2f} of the bare app's start.")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
