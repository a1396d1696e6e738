"""Kills the full-screen app while answers pour in, and checks that it has kept every step that it showed as marked."""

import re
import time
from random import Random

from tests.support.folders import from_the_journal
from tests.support.learners import right
from tests.support.terminal import NN_TUTOR, Terminal
from tutor.practice.problem import draw
from tutor.store.folder import Store

SKILL = "backprop.step"


def steps_shown(terminal, of):
    """From the header, which says "steps 3 of 12" once two are marked."""
    header = re.search(r"(\d+) of \d+|done", terminal.screen.display[0])
    return int(header[1]) - 1 if header[1] else of


def faults(folder, kills):
    """Each start must resume at the last step saved, and that must be no earlier than the last step shown."""
    rng, seed, done, in_earlier_problems = Random(1), 1, 0, 0
    for kill in range(kills):
        sheet = draw(SKILL, seed).sheet
        with Terminal([NN_TUTOR, "drill", SKILL, "--seed", str(seed), "--level", "steps"], folder) as terminal:
            terminal.wait_for(f" {done + 1} of {len(sheet.asked)}")
            terminal.send("\x15")  # a kill may have left an answer half typed
            for number, step in enumerate(sheet.asked[done : done + rng.randint(1, 5)], done + 1):
                terminal.send(right(sheet, step) + "\r")
                if rng.random() < 0.5:  # so that many kills come just as a verdict is shown
                    terminal.wait_for(f" {number + 1} of " if number < len(sheet.asked) else " done")
                else:
                    time.sleep(rng.uniform(0, 0.05))
            terminal.process.kill()
            terminal.settle(0.05)
            shown, notice = steps_shown(terminal, len(sheet.asked)), "Not saved" in terminal.text
        progress = Store(folder).progress()
        tally = progress.tally([SKILL])
        done = tally.steps - in_earlier_problems
        if done < shown or tally.misses or notice or progress != from_the_journal(folder):
            yield f"kill {kill}: {shown} steps were shown, {done} saved, and {tally.misses} missed"
        if done == len(sheet.asked):
            seed, done, in_earlier_problems = seed + 1, 0, tally.steps
