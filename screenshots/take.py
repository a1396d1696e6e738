"""Takes the manual's pictures from the installed app, in a real pseudo-terminal.

python -m screenshots.take [FOLDER]     (needs the DejaVu Sans Mono font)
"""

import subprocess
import sys
import tempfile
import time
from datetime import datetime, timedelta
from pathlib import Path
from random import Random

import pypdfium2

from screenshots.animation import film
from screenshots.drawing import picture_of
from tests.support.clock import Clock
from tests.support.exams import keys_for, paper_for
from tests.support.learners import Misled, sit
from tests.support.sheets import SKILLS
from tests.support.terminal import NN_TUTOR, Terminal
from tutor.practice.session import Session
from tutor.store.folder import Store

DOWN, RIGHT, MARK, SUBMIT = "\x1b[B", "\x1b[C", "\x19", "\x13y"
SECONDS_A_KEY = 0.05
PHONE, WIDE = (46, 24), (130, 36)


def answers(skill, seed, until=None, mistake=None):
    """The keys that answer a problem up to a step, and then make a mistake there."""
    sheet, keys = SKILLS[skill].draw(seed)[1], ""
    for step in sheet.asked:
        if step.id == until:
            wrong = [each.formula for each in step.mistakes if each.id == mistake][:1]
            return keys + "".join(f"{each.evaluate(sheet.exact.__getitem__):.3f}".rstrip("0") + "\r" for each in wrong)
        value = sheet.value(step)
        keys += (f"{value:.3f}" if step.answer.numeric else step.answer.show(value)) + "\r"
    return keys


def practise(home):
    """Two weeks of a simulated learner, so that the coach has something to show."""
    clock = Clock(datetime.now().astimezone() - timedelta(days=14))
    session = Session(Store(Path(home), clock), Random(2), clock.ticks)
    slips = ["sigmoid-sign", "new-weight-used", "biases-forgotten", "dead-unit-passes", "ascent"]
    for day in range(14):
        if day in (4, 9):
            clock.advance(days=1)
            continue
        learner = Misled(slips[day % len(slips)])
        learner.seconds = 150 - 7 * day
        sit(session, clock, learner)


def responses(seed, misses=0, last=None):
    """The keys for a sprint, up to question `last`, with so many wrong MCQs."""
    questions = paper_for(seed, questions=5).questions[:last]
    wrong = [question for question in questions if question.ranked][:misses]
    return "".join(("abcd"[each.keys[0] - 1] if each in wrong else keys_for(each)) + "\r" for each in questions)


def save_a_worksheet(path):
    words = ["print", "backprop.hidden", "--seed", "40", "--count", "1", "-o", "-"]
    with pypdfium2.PdfDocument(subprocess.check_output([NN_TUTOR, *words])) as pages:
        pages[0].render(scale=1.5, grayscale=True).to_pil().save(path, optimize=True)


def main(folder):
    save_a_worksheet(folder / "worksheet.png")
    film(folder / "tour.gif")
    with tempfile.TemporaryDirectory() as home:

        def take(name, words, keys, size=(80, 24), home=home):
            with Terminal([NN_TUTOR, *words], home, size) as terminal:
                terminal.wait_for("menu")
                terminal.send(keys)
                time.sleep(len(keys) * SECONDS_A_KEY)  # nothing is drawn until a burst of keys has been dealt with
                terminal.settle()
                picture_of(terminal.screen).save(folder / f"{name}.png", optimize=True)

        def drill(name, skill, seed, keys, size=(80, 24)):
            take(name, ["drill", skill, "--seed", str(seed), "--level", "steps"], keys, size)

        def sprint(name, seed, keys):
            take(name, ["exam", "--preset", "sprint", "--seed", str(seed)], keys)

        new_home = Path(home, "of a beginner")
        take("welcome", [], "\r", home=new_home)
        take("first-mistake", ["drill", "forward.relu", "--seed", "3"], "4\r", home=new_home)

        practise(home)
        sprint("result", 7, responses(7, misses=2) + SUBMIT)
        sprint("review", 3, responses(3, misses=1) + SUBMIT + DOWN * 4 + "\r")
        sprint("result", 8, responses(8, misses=1) + SUBMIT + DOWN)
        for name, keys in {"home": "", "topic": "9", "papers": "e", "progress": "s", "notebook": "n"}.items():
            take(name, [], keys)
        take("home-wide", [], "", WIDE)
        take("plan", [], f"td{datetime.now() + timedelta(days=30):%Y-%m-%d}\r", (160, 45))
        take("find-the-error", [], "nf?")
        sprint("exam", 9, responses(9, last=1) + MARK * 2)

        slip = answers("backprop.chain", 2, "delta.1.1", "weight-dropped")
        rest = answers("backprop.chain", 2).removeprefix(answers("backprop.chain", 2, "delta.1.1"))
        drill("finished", "backprop.chain", 2, slip + "yes\r" + rest)
        drill("hints", "forward.sigmoid", 3, answers("forward.sigmoid", 3, "a.1.2") + "???1/(1+e^")
        drill("perceptron", "perceptron.epoch", 4, answers("perceptron.epoch", 4, "z@3"))
        drill("softmax", "softmax.cross-entropy", 3, answers("softmax.cross-entropy", 3, "loss", "wrong-class"))
        drill("descent", "descent.rate", 3, answers("descent.rate", 3))
        drill("concepts", "activations.concepts", 1, answers("activations.concepts", 1))
        drill("drill", "backprop.hidden", 40, answers("backprop.hidden", 40, "delta.1.1", "new-weight-used"), WIDE)
        drill("phone", "backprop.hidden", 41, answers("backprop.hidden", 41, "delta.1.1"), PHONE)
        drill("graph", "graphs.skip", 7, answers("graphs.skip", 7, "grad.x", "path-missed"))
        drill("formula", "losses.derive", 2, "2(yhat-y)\r1-yhat^2\r2(yhat-y)\r")
        drill("menu", "forward.relu", 4, "/")
        drill("breakdown", "backprop.neuron", 187971, "-1.45\r-0.75\r-0.6\r")
        drill("why", "backprop.hidden", 40, answers("backprop.hidden", 40, "delta.1.2") + "!" + "\x1b[A", (160, 45))
        take("lesson", ["learn", "perceptron"], RIGHT * 4)
        take("lesson-backprop", ["learn", "backprop"], "\t" * 6 + "1.5\r")
        take("lab", ["lab", "--layers", "4,2"], "s" * 40, (160, 45))
        take("tracing", ["drill", "forward.relu", "--seed", "3", "--level", "answer"], "-5.5\r0\r")
        take("layers", ["drill", "backprop.hidden", "--seed", "3", "--level", "layers"], "0.852, 0.104\r")
        take("form", [], "m1Sheet 3, question 4\r2-2-1\r1, 2\rr\r1 -1\r2 1\r0.5 -1\rl\r2 0.5\r0.5\rh\r1\r0.1\r")
        take("check", [], "m1\x13\r\x1b[H-0.5\r0\r4\r4\r2.5\r\r1.5\r")  # from the draft that the form left


if __name__ == "__main__":
    main(Path(sys.argv[1]) if sys.argv[1:] else Path(__file__).parent)
