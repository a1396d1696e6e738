"""Whatever is typed, a drill neither fails nor loses its place, and the learner can always go on to the end."""

from random import Random

import msgspec
import pytest

from tests.support.learners import right
from tests.support.random_problems import GENERATORS
from tests.support.trials.run import NUMERIC_SKILLS, generated_problems, random_problems
from tutor.practice.drill import Drill
from tutor.practice.levels import LEVELS
from tutor.store.drills import Work


def some_value(drill, step, rng):
    if not step.answer.numeric:
        return rng.choice([right(drill.sheet, step), "a", "2, 3"])
    sheet = rng.choice([drill.sheet, *(route.sheet() for route in drill.sheet.other_routes)])
    value = float(sheet.exact[step.id])
    near = [value, value, -value, value + 1, value * 1.007, value * 1.3, value * 10]
    return rng.choice([f"{rng.choice(near):.{rng.choice([0, 2, 3, 6])}f}", right(sheet, sheet.steps[step.id])])


def make_a_move(drill, rng):
    wanted = [drill.asking] if drill.asking else drill.pending[: rng.choice([1, 9])]
    line = ", ".join(some_value(drill, step, rng) for step in wanted)
    odd_lines = ["yes", "no", "0", "what", "1+2-0.5", "2*0.3*4", "1/(1+e^2)", f"= {line}"]
    moves = [lambda: drill.submit(line)] * 9 + [lambda: drill.submit(rng.choice(odd_lines))] * 3
    moves += [drill.pass_on, drill.hint, drill.break_down if drill.can_break_down else drill.pass_on]
    rng.choice(moves)()


def place(drill):
    part = drill.breakdown.part if drill.breakdown else None
    return [step and step.id for step in (drill.step, drill.asking, part)]


def play(problem, rng):
    drill = Drill(problem, Work(rng.choice(LEVELS[1:])))
    for _ in range(14):
        if drill.step:
            make_a_move(drill, rng)
            saved = msgspec.json.decode(msgspec.json.encode(drill.work), type=Work)
            assert place(Drill(problem, saved)) == place(drill), saved
    drill.set_level("steps")
    for _ in range(5 * len(drill.sheet.asked)):
        if drill.step:
            drill.go_on() if drill.can_go_on else drill.hint()
    assert drill.step is None


@pytest.mark.parametrize(
    ("problems", "count"), [(generated_problems, len(NUMERIC_SKILLS)), (random_problems, 3 * len(GENERATORS))]
)
def test_random_moves(problems, count):
    for number, problem in enumerate(problems(count, 1)):
        play(problem, Random(number))
