"""The end of a placement: what the learner skips, and where they start."""

from typing import ClassVar

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, Vertical

from tutor import texts
from tutor.practice.coach.choosing import LessonPick, choose
from tutor.practice.coach.course import needs_lesson
from tutor.practice.coach.scope import studied_topics
from tutor.practice.problem import first_of_a_skill
from tutor.practice.run import unfinished
from tutor.ui.base import TutorScreen
from tutor.ui.screens.coach.review import review_screen
from tutor.ui.screens.titles import full_title
from tutor.ui.screens.welcome.glimpses import GLIMPSES
from tutor.ui.text import blank_if, spread, wrap
from tutor.ui.widgets.lines import FittedLines, Lines

_WIDEST = 76  # columns
_ROOM_FOR_SUMMARIES = 72


class PlacedScreen(TutorScreen):
    own_styles = "welcome.tcss"
    BINDINGS: ClassVar[list[BindingType]] = [Binding("enter", "begin", "begin")]

    def __init__(self, *, stopped_early: bool) -> None:
        super().__init__()
        self._stopped_early = stopped_early

    def body(self) -> ComposeResult:
        with Horizontal(classes="body"):
            with Vertical(id="talk"):
                yield self.pane(Lines(self._draw_verdict, "verdict"), "Your placement")
                yield self.pane(FittedLines(self._draw_topics, "course"), "Your course", "titled")
                yield self.pane(Lines(self._draw_start, "start"), "Where you start", "titled", "active")
            yield self.pane(FittedLines(GLIMPSES[-1].draw, "glimpse"), "A glimpse", "wide-only")

    def trail(self) -> list[str]:
        return ["Placement", "Summary"]

    def load(self) -> None:
        self._progress = self.session.store.progress()
        self._topics = studied_topics(self._progress)

    def action_begin(self) -> None:
        self.tutor.close_screen(self, then=review_screen(self.session))

    def _draw_verdict(self, width: int) -> list[Text]:
        proved = sum(topic in self._progress.placed for topic in self._topics)
        if proved:
            head = f"Well done. You proved {proved} of the {len(self._topics)} topics."
            said = "You skip what you proved, but you can still open any lesson from home."
        else:
            head = "Now we know where to begin."
            said = "The lessons teach all of this, one small step at a time."
        if self._stopped_early:
            said = f"Later topics build on the last few, so we stopped there. {said}"
        return wrap(head, width, "lit") + wrap(said, min(width, _WIDEST), "muted")

    def _draw_topics(self, width: int, height: int) -> list[Text]:
        lines = []
        for topic in self._topics:
            if topic in self._progress.placed:
                dot, words, style = "✓", "lesson skipped", "good"
            elif needs_lesson(self._progress, topic):
                dot, words, style = "○", "lesson to come", "accent"
            else:
                dot, words, style = "●", "begun already", "muted"
            text = texts.topic(topic)
            summary = text.summary if width >= _ROOM_FOR_SUMMARIES else ""
            name = Text.assemble((f"{dot}  ", style), (f"{text.title:19}", "strong"), (summary, "muted"))
            lines += [*blank_if(height >= 2 * len(self._topics)), spread(name, Text(words, style), width)]
        return lines

    def _draw_start(self, width: int) -> list[Text]:
        if left := first_of_a_skill(unfinished(self.session.store)):
            first = "the problem that you left: " + full_title(left.posed.skill, left.posed.title)
        elif isinstance(pick := choose(self._progress, self.session.today, []), LessonPick):
            first = f"the lesson “{texts.topic(pick.topic).title}”"
        else:
            first = "practice in " + full_title(pick.skill)
        return wrap(f"Press Enter to begin with {first}.", width, "strong", Text("▸ ", "lit"))
