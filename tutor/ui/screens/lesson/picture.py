"""A page's pictures, with whatever the learner has yet to find left out."""

from contextlib import suppress
from decimal import Decimal

from rich.text import Text

from tutor.engine.numbers import show
from tutor.practice.lessons.illustrations import figure_of
from tutor.practice.lessons.page_walk import PageWalk
from tutor.practice.lessons.pages import Bars, Graph, Picture, Plane, ProblemPicture
from tutor.practice.lessons.values import PLACES
from tutor.ui import pictures
from tutor.ui.pictures.view import View
from tutor.ui.text import centred
from tutor.ui.widgets.board import board

_LEAST_EXTRA = 9  # rows, for a picture after the first


def is_upright(walk: PageWalk) -> bool:
    """Whether the page's picture is better beside the words than above them."""
    return bool(walk.pictures) and isinstance(walk.pictures[0], Plane | Graph | Bars)


def picture_lines(walk: PageWalk, width: int, height: int) -> list[Text]:
    """The first picture and as many of the others as have room, in the middle of the height."""
    shown = walk.pictures[: max(height // (_LEAST_EXTRA + 2), 1)]
    lines: list[Text] = []
    for index, picture in enumerate(shown):
        if index:
            lines += [Text(), *centred([Text(walk.values.fill(picture.title), "muted")], width)]
        left = len(shown) - index
        lines += _draw(walk, picture, width, (height - len(lines) - 2 * (left - 1)) // left)
    return [*[Text()] * max((height - len(lines)) // 2, 0), *lines]


def _draw(walk: PageWalk, picture: Picture, width: int, height: int) -> list[Text]:
    if isinstance(picture, ProblemPicture):
        return _draw_the_problem(walk, width, height)
    values, hidden = walk.values, walk.hidden_values()

    def earned(expression: str) -> Decimal | None:
        with suppress(ArithmeticError):
            return values.of(expression) if expression and not values.depends_on(expression, hidden) else None
        return None

    def shown(expression: str) -> str | None:
        value = earned(expression)
        return None if value is None else show(value, PLACES)

    view = View(shown, earned, wanted=walk.wanted_values(), lit=set(walk.task.lit))
    return pictures.draw(figure_of(picture, values), view, width, height)


def _draw_the_problem(walk: PageWalk, width: int, height: int) -> list[Text]:
    sheet, hidden, ids = walk.values.sheet, walk.hidden_steps(), walk.page.from_problem
    wanted = {ids[name] for name in walk.wanted_values() if name in ids}
    lit = [ids.get(name, name) for name in walk.task.lit]
    if step := walk.step:
        wanted |= set() if walk.task_is_done else {step.id}
        lit = [*lit, *step.formula.needs, *([step.id] if walk.task_is_done else [])]

    def earned(id: str) -> Decimal | None:
        return None if id in hidden else sheet.exact.get(id)

    def shown(id: str) -> str | None:
        value = earned(id)
        return None if value is None else sheet.written(id, value)

    in_play = [sheet.steps[id] for id in (*wanted, *lit) if id in sheet.steps]
    scene = (step or (in_play or sheet.covered)[0]).scene
    view = View(shown, earned, sheet.givens, wanted, set(lit))
    lines = board(sheet, scene, view, [id for id in lit if id not in hidden], "", width, height)
    if lines and not lines[-1].plain.strip("─ "):
        lines.pop()  # a rule that carries no number
    return lines
