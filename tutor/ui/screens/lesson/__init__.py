"""A lesson's screens: its pages, and what follows the last of them."""

from tutor.ui.screens.lesson.ending import LessonEndScreen
from tutor.ui.screens.lesson.screen import LessonScreen

__all__ = ["LessonEndScreen", "LessonScreen"]
