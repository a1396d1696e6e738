"""Where a learner is among a lesson's pages."""

from rich.text import Text

from tutor.practice.lessons.lesson_walk import LessonWalk
from tutor.ui.text import fitted, pickable


def place(lesson: LessonWalk, *, with_dots: bool) -> Text:
    dots = [_dot(lesson, index) for index in range(len(lesson.pages)) if with_dots]
    return Text.assemble(*dots, "  " if dots else "", f"{lesson.at + 1} of {len(lesson.pages)}")


def contents(lesson: LessonWalk, width: int) -> list[Text]:
    """Lists the pages. A click on a line picks its page."""
    lines = []
    for index, page in enumerate(lesson.pages):
        title = f" {index + 1:2}  {page.title}", "lit" if index == lesson.at else "muted"
        lines.append(pickable(fitted(Text.assemble(_dot(lesson, index), title), width), index))
    return lines


def _dot(lesson: LessonWalk, index: int) -> tuple[str, str]:
    if index == lesson.at:
        return "◆", "accent"
    return ("●", "good") if lesson.pages[index].id in lesson.done else ("○", "faint")
