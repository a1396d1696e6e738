"""A page's numbers worked out apart from the engine, in floats, and every state that its tasks can reach."""

import ast
import math
import re
from decimal import Decimal
from itertools import product

from tutor.practice.lessons.page_walk import PageWalk, positions
from tutor.practice.lessons.pages import Move, lesson
from tutor.topics import TOPICS

PAGES = {f"{topic}-{page.id}": page for topic in TOPICS for page in lesson(topic).pages}
FUNCTIONS = {
    "sigmoid": lambda z: 1 / (1 + math.exp(-z)),
    "relu": lambda z: max(z, 0),
    "step": lambda z: int(z >= 0),
    **{name: getattr(math, name) for name in ("exp", "sqrt", "tanh", "log10", "log2")},
    **{"ln": math.log, "abs": abs, "max": max, "min": min},
}


class _Deferring(ast.NodeTransformer):
    """slope(L, w) and at(L, w=1) need the text of what they are given, and not its value."""

    def visit_Call(self, call):
        quoted = {"slope": 2, "at": 1}.get(call.func.id, 0)
        texts = [ast.Constant(ast.unparse(each)) for each in call.args[:quoted]]
        call.args = call.args[quoted:]
        self.generic_visit(call)
        call.args = texts + call.args
        return call


class Floats(dict):
    """Python's own arithmetic, with slopes from nudges. A problem's steps are checked where problems are."""

    def __init__(self, values, moved=()):
        super().__init__({name: float(number) for name, number in values.numbers.items()} | dict(moved))
        self._values, self._moved = values, dict(moved)

    def __missing__(self, name):
        page = self._values.page
        if name in page.from_problem:
            return float(self._values[name])
        if name in page.values:
            self[name] = self.of(page.values[name])
            return self[name]
        return {"slope": self._slope, "at": self._at, **FUNCTIONS}[name]

    def of(self, expression):
        tree = _Deferring().visit(ast.parse(str(expression).strip(), mode="eval"))
        return eval(ast.unparse(tree), {}, self)

    def _at(self, expression, **moved):
        return Floats(self._values, self._moved | moved).of(expression)

    def _slope(self, expression, name, nudge=1e-4):
        above, below = (self._at(expression, **{name: self[name] + by}) for by in (nudge, -nudge))
        return (above - below) / (2 * nudge)


def at_each_task(page):
    """The page as each task begins."""
    walk = PageWalk(page)
    while True:
        yield walk
        if not walk.task_is_done:
            walk.give_up()
        if walk.is_done:
            return
        walk.next_task()


def reachable(walk):
    """The values for every position of the task's sliders."""
    names = walk.task.move if isinstance(walk.task, Move) else []
    for stops in product(*(positions(walk.page, name) for name in names)):
        yield walk.values.changed(dict(zip(names, stops, strict=True)))


def finishing(walk):
    """The values with which the task can end."""
    task = walk.task
    for values in reachable(walk):
        if not isinstance(task, Move) or task.tries or values.hold(task.until):
            yield values.changed({name: Decimal(str(number)) for name, number in getattr(task, "then_set", {}).items()})


_ARITHMETIC = r"[−(√]*\d[\d.]*(?:[)²³]|(?: [+−×/] |[×/])[−(√]*\d[\d.]*)*"
_EQUATION = re.compile(
    rf"(?:^|(?<=[=≈:,] )|(?<=[a-z]{{2}} )|(?<=  ))({_ARITHMETIC}) [=≈] ({_ARITHMETIC})(?=[.,]?(?:$| [^+−×/]))"
)


def sums_in(text):
    """Both sides of each equation in plain numbers, such as 2×3 + (−1) = 5."""
    for line in text.splitlines():
        start = 0
        while match := _EQUATION.search(line, start):
            start = match.start(2)
            if all(side.count("(") == side.count(")") for side in match.groups()):
                yield match[0], *(_worked(side.rstrip(".")) for side in match.groups())


def _worked(arithmetic):
    spelt = arithmetic.translate(str.maketrans({"−": "-", "×": "*", "²": "**2", "³": "**3"}))
    return eval(re.sub(r"√([\d.]+)", r"sqrt(\1)", spelt).replace("√", "sqrt"), dict(FUNCTIONS))
