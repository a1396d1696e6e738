"""Times a move of every lesson's sliders in a real pseudo-terminal, beside a bare Textual app's start.

python -m tests.benchmarks.lessons [COLUMNS ROWS]
"""

import sys
import tempfile
import time
from collections import defaultdict
from statistics import median

from tests.benchmarks.speed import BARE
from tests.support.lessons import at_each_task
from tests.support.terminal import NN_TUTOR, Terminal
from tutor.practice.lessons.page_walk import positions
from tutor.practice.lessons.pages import Choose, Move, Question, lesson
from tutor.topics import TOPICS

RIGHT, LEFT = "\x1b[C", "\x1b[D"
TARGET = 0.1  # of the bare app's start
QUIET = 0.12  # seconds


def started(command, expect, size, folder):
    began = time.perf_counter()
    terminal = Terminal(command, tempfile.mkdtemp(dir=folder), size)
    return terminal, terminal.wait_for(expect) - began


def keys_that_finish(walk):
    task = walk.task
    if isinstance(task, Choose):
        return "abcd"[[walk.values.hold(option.right) for option in task.options].index(True)] + "\r"
    return "\r\r" if isinstance(task, Question) else ""


def time_a_lesson(terminal, topic, moves, turns):
    for page in lesson(topic).main_pages:
        for walk in at_each_task(page):
            terminal.send(keys_that_finish(walk))  # first, so that no timed move ends the task
            terminal.settle(QUIET)
            if isinstance(task := walk.task, Move):
                name = task.move[0]
                is_at_the_top = float(positions(page, name)[-1]) == (task.solution | task.then_set).get(
                    name, walk.values[name]
                )
                there_and_back = [LEFT, RIGHT] if is_at_the_top else [RIGHT, LEFT]
                for key in there_and_back * 2:
                    moves[f"{topic}, {page.id}"].append(terminal.timed(key, QUIET))
            turns.append(terminal.timed("\r", QUIET))


def main(columns=80, rows=24):
    size, bares, starts, moves, turns = (columns, rows), [], [], defaultdict(list), []
    with tempfile.TemporaryDirectory() as folder:
        for topic in TOPICS:
            bare, seconds = started([sys.executable, "-c", BARE], "ready", size, folder)
            with bare:
                bares.append(seconds)
            terminal, seconds = started([NN_TUTOR, "learn", topic], "1 of", size, folder)
            with terminal:
                starts.append(seconds)
                terminal.settle(0.5)
                time_a_lesson(terminal, topic, moves, turns)
            assert terminal.process.returncode < 0 and "What next" in terminal.text, terminal.text
    bare = median(bares)
    late = [name for name, page in moves.items() if median(seconds for seconds, _ in page) > TARGET * bare]
    slowest = max(moves, key=lambda name: median(seconds for seconds, _ in moves[name]))
    results = {
        "Start to a lesson": [(seconds, 0) for seconds in starts],
        f"A move, on {len(moves)} pages": [each for page in moves.values() for each in page],
        f"A move on the slowest page ({slowest})": moves[slowest],
        "Enter, to the next task or page": turns,
    }
    print(f"A bare app starts in {bare * 1000:.0f} ms.\n")
    print("| | Median | Worst | × bare's start | Bytes |\n|---|--:|--:|--:|--:|")
    for name, timings in results.items():
        times, sizes = zip(*timings, strict=True)
        middle, worst, size = median(times), max(times), median(sizes)
        print(f"| {name} | {middle * 1000:.0f} ms | {worst * 1000:.0f} ms | {middle / bare:.2f} | {size:,.0f} |")
    print(f"\nPages whose moves miss the target: {'; '.join(late) or 'none'}.")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
