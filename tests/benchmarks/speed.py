"""Times the installed app in a real pseudo-terminal, interleaved with a bare Textual app.

python -m tests.benchmarks.speed [ROUNDS] [COLUMNS ROWS]
"""

import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from functools import cached_property
from itertools import cycle, takewhile
from pathlib import Path
from random import Random
from statistics import median

from tests.benchmarks import history
from tests.support.sheets import SKILLS
from tests.support.terminal import NN_TUTOR, Terminal
from tutor.engine.working import Working

READING = 0.5  # seconds between the first screen and the first key
BARE = """
from textual.app import App
from textual.widgets import Input, Static

class Bare(App):
    def compose(self):
        yield Static("ready")
        yield Input()

    def on_input_submitted(self, event):
        self.query_one(Static).update("got " + event.value)

Bare().run()
"""
# A 2-2-1 network has 29 steps an epoch.
LARGE = """
kind = "network"
x = [1, 2]
target = 1
loss = "half-squared"
eta = 0.1
epochs = {epochs}
layers = [
    {{ weights = [[0.1, 0.2], [0.3, -0.4]], bias = [0.1, 0.2], activation = "sigmoid" }},
    {{ weights = [[0.5, -0.6]], bias = [0.3], activation = "sigmoid" }},
]
"""


class Run:
    def __init__(self, folder, size):
        self.size, self.idle_bytes, self.memory = size, [], defaultdict(list)
        self.folder, self.times, self.sizes = folder, defaultdict(list), defaultdict(list)
        self.clock_bytes = []
        self.files = {epochs: folder / f"{epochs}.toml" for epochs in (2, 17, 173)}
        for epochs, path in self.files.items():
            path.write_text(LARGE.format(epochs=epochs))

    @cached_property
    def practised(self):
        """A data folder with three weeks of practice in it."""
        history.practise(self.folder / "practised", 21)
        return self.folder / "practised"

    def open(self, name, command, expect, home=None, **env):
        started = time.perf_counter()
        terminal = Terminal(command, home or tempfile.mkdtemp(dir=self.folder), self.size, **env)
        self.times[name].append(terminal.wait_for(expect) - started)
        if name == "Start to a drill":
            self.times["Start to that drill's footer"].append(terminal.wait_for("/ menu") - started)
        terminal.settle(READING)
        return terminal

    def press(self, name, terminal, keys, expect):
        assert expect not in terminal.text, f"{name}: {expect!r} is there before the key"
        before, started = terminal.received, time.perf_counter()
        terminal.send(keys)
        self.times[name].append(terminal.wait_for(expect) - started)
        terminal.settle(0.1)
        self.sizes[name].append(terminal.received - before)

    def command(self, name, *words):
        started = time.perf_counter()
        subprocess.run([NN_TUTOR, *words], capture_output=True, env={"NN_TUTOR_HOME": str(self.folder)}, check=False)
        self.times[name].append(time.perf_counter() - started)

    def drill(self, skill, seed, label="", **env):
        words, sheet = [NN_TUTOR, "drill", skill.id, "--seed", str(seed), "--level", "steps"], skill.draw(seed)[1]
        with self.open(f"Start to a drill{label}", words, f"seed {seed}", **env) as drill:
            self.press(f"Key to echo{label}", drill, "7", "= 7")
            for number, step in enumerate(sheet.asked[:-1][:3], 2):
                drill.send("\x15" + Working(sheet).text(step, sheet.value(step)))
                drill.settle(0.1)
                self.press(f"Enter to verdict, saved{label}", drill, "\r", f"{number} of {len(sheet.asked)}")
            if skill.id.endswith(".concepts"):  # it passes over seeds, to reach statements that are not yet seen
                self.times[f"Next concept question{label}"].append(drill.timed("\x0e")[0])
            else:
                self.press(f"Next problem{label}", drill, "\x0e", f"seed {seed + 1}")
            before = drill.received
            drill.settle(1)
            self.idle_bytes.append(drill.received - before)
            self.memory["drill"].append(megabytes(drill))

    def miss(self, skill, seed):
        """Values that no single mistake gives, so that every search runs to its end."""
        sheet = skill.draw(seed)[1]
        for level, steps in (("steps", sheet.asked[:1]), ("answer", sheet.ask)):
            if not (numbers := list(takewhile(lambda step: step.answer.numeric, steps))):
                continue
            wrong = [float(sheet.exact[step.id]) * 1.37 + 0.011 for step in numbers]
            texts = [
                f"{value:.3f}" if step.answer.continuous else "977" for step, value in zip(numbers, wrong, strict=True)
            ]
            words = [NN_TUTOR, "drill", skill.id, "--seed", str(seed), "--level", level]
            with Terminal(words, tempfile.mkdtemp(dir=self.folder), self.size) as drill:
                drill.wait_for("menu")
                drill.settle(READING)
                drill.send(", ".join(texts))
                drill.settle(0.1)
                self.press(f"Enter to verdict on a miss, at `{level}`", drill, "\r", "✗")

    def why(self, seed):
        """Of the last gradient of a worked example."""
        words = [NN_TUTOR, "drill", "backprop.gradient", "--seed", str(seed), "--level", "example"]
        with Terminal(words, tempfile.mkdtemp(dir=self.folder), self.size) as drill:
            drill.wait_for("/ menu")
            while "Worked through" not in drill.text:
                drill.send("\r")
                drill.settle(0.1)
            self.press("A drill to “Why?” for a gradient", drill, "!", "› Why?")
            drill.timed("\x1b[C")  # in a small window, the first nudge also changes the view
            seconds, size = drill.timed("\x1b[C")
            self.times["A nudge"].append(seconds)
            self.sizes["A nudge"].append(size)

    def graphs_and_formulas(self, seed):
        for label, skill, typed, echo in (
            ("graph", "graphs.skip", "977", "= 977"),
            ("formula", "losses.derive", "7z^3", "= 7z^3"),
        ):
            words = [NN_TUTOR, "drill", skill, "--seed", str(seed), "--level", "steps"]
            with self.open(f"Start to a {label} drill", words, f"seed {seed}") as drill:
                drill.send(typed[:-1])
                drill.settle(0.1)
                self.press(f"Key to echo, in a {label} drill", drill, typed[-1], echo)
                self.press(f"Enter to verdict on a miss, in a {label} drill", drill, "\r", "✗")

    def round(self, skill, seed):
        with self.open("Bare: start", [sys.executable, "-c", BARE], "ready") as bare:
            self.press("Bare: key to echo", bare, "7", "7")
            self.memory["bare"].append(megabytes(bare))
        with self.open("Start to home", [NN_TUTOR], "Topics") as home:
            self.press("Home to a topic", home, "9", "Revision notes")
            self.press("Topic to its lesson", home, "l", "Nudge a weight")
            self.press("Esc, back to the topic", home, "\x1b", "Revision notes")
            self.press("Topic to a drill", home, "3", "1 of")
            self.press("A drill to the menu", home, "/", "esc closes")
            self.press("The menu to the glossary", home, "glossary\r", "› Glossary")
        self.why(seed)
        self.graphs_and_formulas(seed)
        self.drill(skill, seed)
        self.miss(skill, seed)
        self.drill(skill, seed, ", 16 colours", TERM="xterm", COLORTERM="")
        with self.open(
            "Start to a 30-question paper", [NN_TUTOR, "exam", "--preset", "long", "--seed", str(seed)], "Question 1"
        ) as exam:
            self.press("Next exam question, saved", exam, "\r", "Question 2")
            before = exam.received
            time.sleep(2)
            exam.settle(0.01)
            self.clock_bytes.append((exam.received - before) / 2)
            self.press("A paper to its dialog", exam, "\x13", "Submit the paper?")
            self.press("Submit to result", exam, "y", "Score")
            self.press("Result to a question's review", exam, "\r", "Result › Question 1")
        with self.open("Start to a drill, 5,017 steps", [NN_TUTOR, "drill", self.files[173]], "1 of"):
            pass
        with self.open("Start to home", [NN_TUTOR], "Topics", self.practised) as app:
            screens = {"Help": "?", "Notebook": "n", "Exam": "e", "Progress": "s", "Plan": "t"}
            for name, key in screens.items():
                self.press(f"Home to {name}", app, key, f"› {name}")
                app.send("\x1b")
                app.wait_for("Topics")
                app.settle(0.1)
            app.send("n")
            app.settle(0.1)
            self.press("The notebook to find the error", app, "f", "› Find the error")
            for _ in range(2):
                app.send("\x1b")
                app.settle(0.2)
            self.press("Home to my problems", app, "m", "Enter a new one")
            self.press("My problems to the form", app, "1", "› Network")
            app.send("Q\r1-1\r1\r\r2")
            app.settle(0.1)
            self.press("The form to its problem, saved", app, "\x13", "Worked solution")
            self.press("A problem to Check my working", app, "\r", "› Check my working")
        with self.open("Start to home", [NN_TUTOR], "Topics") as app:
            self.press("Home to the welcome", app, "\r", "What are you studying for")
            self.press("The welcome's next question", app, "\r", "How long")
            self.press("The welcome's next question", app, "\r", "new to you?")
            self.press("The welcome to the first lesson", app, "\r", "› Lesson")
        with self.open("Start to a review", [NN_TUTOR, "review"], "Lesson") as app:
            app.bytes_for("\x0e", "Skip this lesson?")
            self.press("A review's lesson to its first problem", app, "y", "Review 1")
            while "Worked through" not in app.text:  # a new learner's first problem is a watched example
                app.send("\r")
                app.settle(0.1)
            while "Review 15" not in app.text:  # past lessons and problems alike; 14 skips end a round
                app.send("y" if "Skip this lesson?" in app.text else "\x0e")
                app.settle(0.2)
            self.press("A review's last problem to its summary", app, "\x0e", "Summary")
        self.command("`--help`", "--help")
        self.command("`stats`", "stats")
        self.command("`plan`", "plan")
        self.command("`exam --json`, 15 questions", "exam", "--json", "--seed", str(seed))
        self.command("`exam --json`, 65 questions", "exam", "--json", "--seed", str(seed), "--questions", "65")
        self.command("`topics`", "topics")
        self.command("`new`", "new", "backprop.hidden", "--seed", str(seed))
        self.command("`host report`, no learners", "host", "report")
        self.command("`solve` a skill", "solve", skill.id, "--seed", str(seed))
        self.command(
            "`check` a wrong final answer",
            "check",
            skill.id,
            "--seed",
            str(seed),
            f"{skill.draw(seed)[1].ask[-1].id}=0.777",
        )
        for epochs, path in self.files.items():
            self.command(f"`solve`, {29 * epochs:,} steps", "solve", path)
            self.command(
                f"`check` a wrong final answer, {29 * epochs:,} steps", "check", path, f"w.1.1.1@{epochs}=0.777"
            )


def megabytes(terminal):
    return int(subprocess.check_output(["ps", "-o", "rss=", str(terminal.process.pid)])) / 1024


def main(rounds=47, columns=80, rows=24):
    with tempfile.TemporaryDirectory() as name:
        run = Run(Path(name), (columns, rows))
        for seed, skill in zip(range(1, rounds + 1), cycle(Random(0).sample([*SKILLS.values()], len(SKILLS)))):
            run.round(skill, seed)
    bare = median(run.times["Bare: start"])
    print("| | Median | Worst | × bare's start | Bytes |\n|---|--:|--:|--:|--:|")
    for name, times in run.times.items():
        size = f"{median(run.sizes[name]):,.0f}" if name in run.sizes else ""
        middle, worst = median(times), max(times)
        print(f"| {name} | {middle * 1000:.0f} ms | {worst * 1000:.0f} ms | {middle / bare:.2f} | {size} |")
    print(f"\nThe exam's clock sends {median(run.clock_bytes):.0f} bytes a second.")
    print(f"An idle drill sends at most {max(run.idle_bytes)} bytes in a second.")
    print(f"A drill takes {median(run.memory['drill']):.0f} MB, and the bare app {median(run.memory['bare']):.0f} MB.")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
