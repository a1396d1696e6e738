"""The installed app's memory over a long sitting. Each problem takes a hint, and every fifth opens the help.

python -m tests.benchmarks.memory
"""

import tempfile

from tests.benchmarks.speed import megabytes
from tests.support.terminal import NN_TUTOR, Terminal

if __name__ == "__main__":
    command = [NN_TUTOR, "drill", "backprop.hidden", "--seed", "0", "--level", "steps"]
    with tempfile.TemporaryDirectory() as home, Terminal(command, home) as drill:
        drill.wait_for("seed 0")
        for seed in range(1, 1001):
            drill.send("?\x07\x1b\x0e" if seed % 5 == 0 else "?\x0e")
            drill.wait_for(f"seed {seed} ")
            if seed in (100, 500, 1000):
                print(f"{seed} problems: {megabytes(drill):.1f} MB")
