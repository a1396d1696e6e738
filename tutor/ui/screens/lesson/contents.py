"""Where a learner is among a lesson's pages."""

from rich.text import Text

from tutor.practice.lessons.lesson_walk import LessonWalk
from tutor.ui.text import fitted, pickable


def place(lesson: LessonWalk, *, with_dots: bool) -> Text:
    if lesson.page.page.extra:
        return Text("extra page")
    dots = [_dot(lesson, index) for index, page in enumerate(lesson.pages) if with_dots and not page.extra]
    return Text.assemble(*dots, "  " if dots else "", f"{lesson.number_of(lesson.at)} of {lesson.length}")


def contents(lesson: LessonWalk, width: int) -> list[Text]:
    """Lists the pages. A click on a line picks its page."""
    lines = []
    for index, page in enumerate(lesson.pages):
        name = f"    Extra: {page.title}" if page.extra else f"{lesson.number_of(index):2}  {page.title}"
        title = f" {name}", "lit" if index == lesson.at else "muted"
        lines.append(pickable(fitted(Text.assemble(_dot(lesson, index), title), width), index))
    return lines


def _dot(lesson: LessonWalk, index: int) -> tuple[str, str]:
    if index == lesson.at:
        return "◆", "accent"
    if lesson.pages[index].extra:
        return " ", ""
    return ("●", "good") if lesson.pages[index].id in lesson.done else ("○", "faint")
