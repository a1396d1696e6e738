"""Takes an installed nn-tutor, away from the checkout, through a drill and an exam in a real terminal, and prints.

python -m tests.installed PATH/TO/nn-tutor
"""

import os
import shutil
import subprocess
import sys
import tempfile

from tests.support.exams import keys_for, paper_for
from tests.support.pdfs import Pdf
from tests.support.sheets import CASES
from tests.support.terminal import Terminal


def main(command):
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        shutil.copy(CASES / "chain-relu.toml", folder)
        with Terminal([command, "drill", "chain-relu.toml"], "home") as terminal:
            terminal.wait_for("1 of 12")
            terminal.send("1\r1\r2\r0.5\r1\r1.9\r")
            terminal.wait_for("1.9 is what the updated weight")
            terminal.send("2\r1\r2\r1.9\r-0.1\r0.8\r-0.2\r")
            terminal.wait_for("11 of 12 steps right first time")
        paper = paper_for(1, questions=5)
        with Terminal([command, "exam", "--preset", "sprint", "--seed", "1"], "home") as terminal:
            terminal.wait_for("Question 1 of 5")
            terminal.send("".join(keys_for(question) + "\r" for question in paper.questions) + "\x13y")
            terminal.wait_for(f"Score {paper.marks} out of {paper.marks}")
        subprocess.run([command, "print", "backprop"], env=os.environ | {"NN_TUTOR_HOME": "home"}, check=True)
        assert len(Pdf("backprop.pdf").codes) == 10


if __name__ == "__main__":
    main(sys.argv[1])
