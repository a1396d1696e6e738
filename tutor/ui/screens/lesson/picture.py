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
from tutor.ui.text import blank_if, centred, centred_in_height, fitted
from tutor.ui.widgets.board import board

_ROWS_FOR_EACH = 14  # where there are several pictures
_ROOM_FOR_A_TITLE = 8  # rows


def is_upright(walk: PageWalk) -> bool:
    """Whether the page's picture is better beside the words than above them."""
    return bool(walk.pictures) and isinstance(walk.pictures[0], Plane | Graph | Bars)


def title_of(walk: PageWalk) -> str:
    return walk.values.fill(walk.pictures[0].title, walk.hidden_values()) if walk.pictures else ""


def picture_lines(walk: PageWalk, width: int, height: int, *, with_its_title: bool) -> list[Text]:
    """Draws the first picture and as many of the others as have room, in the middle of the height."""
    shown = walk.pictures[: max(height // _ROWS_FOR_EACH, 1)]
    lines: list[Text] = []
    for index, picture in enumerate(shown):
        title = centred([fitted(Text(walk.values.fill(picture.title, walk.hidden_values()), "muted"), width)], width)
        lines += [Text(), Text(), *title] if index else []
        room = (height - len(lines)) // (len(shown) - index)
        if with_its_title and not index and picture.title:
            lines += _under_its_title(walk, picture, title, width, room)
        else:
            lines += _draw(walk, picture, width, room)
    return centred_in_height(lines, height)


def _under_its_title(walk: PageWalk, picture: Picture, title: list[Text], width: int, height: int) -> list[Text]:
    """The title is left out where the picture needs its row."""
    lines = _draw(walk, picture, width, height - 1) if height >= _ROOM_FOR_A_TITLE else []
    if 0 < len(lines) < height:
        return [*title, *blank_if(len(lines) + 1 < height), *lines]
    return _draw(walk, picture, width, height)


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
    sheet = walk.values.sheet
    hidden = walk.hidden_steps()
    ids = walk.page.from_problem
    wanted = {ids[name] for name in walk.wanted_values() if name in ids}
    lit = [ids.get(name, name) for name in walk.task.lit]
    if step := walk.step:
        wanted |= set() if walk.task_is_done else {step.id}
        lit = [*lit, *step.formula.needs, *([step.id] if walk.task_is_done else [])]

    def earned(id: str) -> Decimal | None:
        return None if id in hidden else sheet.exact.get(id)

    def shown(id: str) -> str | None:
        if (step := sheet.steps.get(id)) and step.answer.symbolic and id not in hidden:
            return step.answer.show(sheet.value(step))
        value = earned(id)
        return None if value is None else sheet.written(id, value)

    in_play = [sheet.steps[id] for id in (*wanted, *lit) if id in sheet.steps]
    scene = (step or (in_play or sheet.covered)[0]).scene
    view = View(shown, earned, sheet.givens, wanted, set(lit))
    lines = board(sheet, scene, view, [id for id in lit if id not in hidden], "", width, height)
    if lines and not lines[-1].plain.strip("─ "):
        lines.pop()  # a rule that carries no number
    return lines
