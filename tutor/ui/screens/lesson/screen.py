"""A lesson's page: a picture, a few sentences, and something to do."""

from collections.abc import Callable, Iterator
from functools import partial
from string import ascii_lowercase
from typing import ClassVar, Literal

from rich.text import Text
from textual import events
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Container, Vertical, VerticalGroup
from textual.content import Content

from tutor import texts
from tutor.practice.lessons.lesson_walk import LessonWalk
from tutor.practice.lessons.page_walk import PageWalk
from tutor.practice.lessons.pages import Choose, Move
from tutor.ui.ascii import usable
from tutor.ui.base import Command, TutorScreen
from tutor.ui.screens.lesson.contents import contents, place
from tutor.ui.screens.lesson.controls import Controls, control_lines
from tutor.ui.screens.lesson.picture import is_upright, picture_lines, title_of
from tutor.ui.screens.lesson.ways_on import ways_on
from tutor.ui.screens.lesson.words import Words
from tutor.ui.screens.practising import open_lab
from tutor.ui.widgets import sliders
from tutor.ui.widgets.answer_box import AnswerBox
from tutor.ui.widgets.asking import reads_as
from tutor.ui.widgets.entry import Entry
from tutor.ui.widgets.lines import FittedLines, Lines, scroll_one_of

_KEY_REPEAT = 0.3  # seconds; moves that come sooner than this are from a key that is held down
_WORDS_SHARE = 0.4  # of the rows, at least, so that the picture above them seldom changes its size

EnterDoes = Literal["next", "check", "hint", "show"]


class LessonScreen(TutorScreen):
    """With no `page` it opens where it was left. `then` makes any screen that follows its last page."""

    own_styles = "lesson.tcss"
    guides = ("lessons",)
    AUTO_FOCUS = None
    BINDINGS: ClassVar[list[BindingType]] = [
        # Only the binding that `_enter_does` names is active, so Enter has one label at a time.
        Binding("enter", "enter('next')", "next", priority=True),
        Binding("enter", "enter('check')", "check", priority=True),
        Binding("enter", "enter('hint')", "hint", priority=True),
        Binding("enter", "enter('show')", "show me", priority=True),
        Binding("right", "slide(1)", "change", key_display="←→", tooltip="Move the slider"),
        Binding("left", "slide(-1)", show=False),
        Binding("down", "point(1)", "choose", key_display="↑↓", tooltip="Choose a slider or an option"),
        Binding("up", "point(-1)", show=False),
        Binding("x", "experiment", "lab", tooltip="See this happen in a real network"),
        Binding("question_mark", "hint", "hint", show=False, priority=True, tooltip="Get a hint. It costs nothing"),
        Binding("tab", "turn(1)", "next page", show=False, tooltip="Turn the page, even if it is not done"),
        Binding("shift+tab", "turn(-1)", "previous page", show=False, tooltip="Go back a page, and work it again"),
        Binding("ctrl+n", "skip", "skip the lesson", show=False, tooltip="Skip this lesson in your reviews"),
        Binding("pageup", "scroll_by(-4)", "scroll up", show=False),
        Binding("pagedown", "scroll_by(4)", "scroll down", show=False),
    ]

    def __init__(self, topic: str, page: str = "", then: Callable[[], TutorScreen] | None = None) -> None:
        super().__init__()
        self.lesson = LessonWalk(self.session, topic, page)
        self._then = then
        self._box = AnswerBox(leaves="?")
        self._picture = FittedLines(self._draw_picture, "picture")
        self._words, self._entry = Words(lambda: self._page), Entry(self._box)
        self._controls = Controls(lambda width: control_lines(self._page, width), "controls")
        self._acting = VerticalGroup(self._controls, self._entry, id="acting")
        self._contents = Lines(partial(contents, self.lesson), "contents")
        self._needs_redrawing, self._held_until = False, 0.0

    def body(self) -> ComposeResult:
        with Container(classes="body"):
            yield self.pane(self._picture, "")
            with Vertical(id="beside"):
                yield self.pane(self._words, "", "titled")
                yield self.pane(self._acting, "", "active")
                yield self.pane(self._contents, "In this lesson", "wide-only")

    @property
    def _page(self) -> PageWalk:
        return self.lesson.page

    def trail(self) -> list[str]:
        return [texts.topic(self.lesson.topic).title, "Lesson"]

    def topic(self) -> str:
        return self.lesson.topic

    def status(self) -> Text:
        return place(self.lesson, with_dots=not self.is_narrow)

    def commands(self) -> Iterator[Command]:
        yield Command("Revision notes", "The topic in brief, with its exam traps", self._open_the_notes)
        for way in ways_on(self.tutor, self.lesson.topic):
            yield Command(way.title, way.detail, way.choose)
        for index, page in enumerate(self.lesson.pages):
            turn = partial(self._turn_to, index)
            if page.extra:
                yield Command(f"Extra: {page.title}", "", turn)
            else:
                yield Command(f"Page {self.lesson.number_of(index)}", page.title, turn)

    def load(self) -> None:
        page, symbol = self._page, self._page.symbol
        self.set_class(is_upright(page), "upright")
        self.set_class(not page.pictures, "no-picture")
        self._words.border_title = Content(f" {page.page.title} " if self._is_stacked else page.page.title)
        self._picture_title = title_of(page)
        self._picture.border_title = Content(self._picture_title)
        self._acting.border_title = Content("Your turn")
        self._entry.display = bool(symbol)
        self._box.disabled = not symbol
        self._acting.display = bool(symbol or page.choices or page.task.shows)
        step = self._page.step
        self._entry.ask(f"▸ {symbol} = ", (step.answer.advice if step else "") or "type a number")
        self.set_focus(self._box if symbol else None, scroll_visible=False)
        self._make_room_for_the_words()
        self._words.show_its_end()
        self.lesson.save_if_done()

    def on_resize(self) -> None:
        self._make_room_for_the_words()

    def layout_changed(self) -> None:
        self.load()

    def after_input(self) -> None:
        if self._needs_redrawing:  # a key that is held down moves a slider many times in one burst
            self._needs_redrawing = False
            if (title := title_of(self._page)) != self._picture_title:  # setting it repaints the whole pane
                self._picture.border_title = Content(title)
                self._picture_title = title
            for pane in (self._picture, self._controls, self._words):
                pane.redraw()

    def leave(self) -> None:
        self.lesson.leave()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        page = self._page
        match action:
            case "enter":
                return parameters == (self._enter_does(),)
            case "slide":
                return isinstance(page.task, Move)
            case "point":
                return page.choices > 1
            case "hint":
                return not page.task_is_done
            case "experiment":
                return page.offers_the_lab
            case "turn":
                return parameters == (1,) or self.lesson.neighbour(-1) is not None
        return True

    # Keys

    def action_enter(self, does: EnterDoes) -> None:
        page = self._page
        if does == "next" and page.is_done:
            self._go_on()
            return
        if does == "next":
            page.next_task()
        elif does == "hint":
            page.hint()
        elif does == "show":
            page.give_up()
        elif isinstance(page.task, Choose):
            page.choose()
        else:
            page.answer(self._box.take())
        self._show_the_change()

    def action_hint(self) -> None:
        self._page.hint()
        self._show_the_change()

    def action_slide(self, by: int) -> None:
        self._move(partial(self._page.slide, by))

    def action_point(self, by: int) -> None:
        self._page.point_at(self._page.cursor + by)
        self._controls.redraw()

    def action_turn(self, by: int) -> None:
        if (index := self.lesson.neighbour(by)) is None:
            self._show_the_ending()
        else:
            self._turn_to(index)

    def action_skip(self) -> None:
        """It asks first, since in a review the same key skips problems, and may be pressed once too often."""
        if self.lesson.is_a_visit:
            self._go_past_the_lesson()
        else:
            self.tutor.confirm(
                "Skip this lesson? You can open it later from its topic.", "skip", self._go_past_the_lesson
            )

    def action_onward(self) -> None:
        self.tutor.close_screen(self, then=None if self.lesson.is_a_visit else self._next_screen())

    def action_experiment(self) -> None:
        open_lab(self.tutor, self._page.page.experiment)

    def action_scroll_by(self, rows: int) -> None:
        scroll_one_of((self._words, self._picture), rows)

    def on_key(self, event: events.Key) -> None:
        letters = ascii_lowercase[: self._page.choices]
        if isinstance(self._page.task, Choose) and event.character and event.character.lower() in letters:
            self._page.point_at(letters.index(event.character.lower()))
            self._controls.redraw()

    def on_input_changed(self) -> None:
        step = self._page.step
        self._entry.remark(reads_as(step, self._box.value) if step and step.answer.symbolic else "")

    def on_lines_picked(self, event: Lines.Picked) -> None:
        page = self._page
        if event.lines is self._contents:
            self._turn_to(event.target)
        elif isinstance(page.task, Move):
            self._put_a_slider(event.target)
        elif page.choices:
            page.point_at(event.target)
            self.action_enter("check")

    def on_controls_dragged(self, event: Controls.Dragged) -> None:
        if isinstance(self._page.task, Move):
            self._put_a_slider(event.target)

    def _enter_does(self) -> EnterDoes:
        page = self._page
        if page.task_is_done:
            return "next"
        if isinstance(page.task, Choose) or self._box.value.strip():
            return "check"
        return "show" if page.was_hinted else "hint"

    def _go_on(self) -> None:
        if self.lesson.is_a_visit:
            self._go_past_the_lesson()
        else:
            self.action_turn(1)

    def _show_the_ending(self) -> None:
        self.lesson.finish()
        self.tutor.close_screen(self, then=self._next_screen())

    def _next_screen(self) -> TutorScreen | None:
        return self._then() if self._then else None

    def _go_past_the_lesson(self) -> None:
        self.lesson.finish()
        self.action_onward()

    def _open_the_notes(self) -> None:
        from tutor.ui.screens.notes import NotesScreen  # it works an example, so it loads all of a drill

        self.app.push_screen(NotesScreen(self.lesson.topic))

    def _turn_to(self, index: int) -> None:
        self.lesson.turn_to(index)
        self._show_the_change()

    def _put_a_slider(self, target: int) -> None:
        row, position = sliders.clicked(target)
        self._page.point_at(row)
        self._move(partial(self._page.slide_to, position))
        self.after_input()

    def _move(self, move: Callable[[], None]) -> None:
        """A slider stays at its goal until the key is let go, so that the picture agrees with the words that follow."""
        page, now = self._page, self.session.ticks()
        was_done = page.task_is_done
        if was_done and now < self._held_until:
            self._held_until = now + _KEY_REPEAT
            return
        move()
        self._needs_redrawing = True
        if page.task_is_done and not was_done:
            self._held_until = now + _KEY_REPEAT
            self._show_the_change()

    def _show_the_change(self) -> None:
        if not self._page.symbol or not self._page.aside:
            self._box.clear()
        self.load()
        self.redraw()

    # Drawing

    @property
    def _is_stacked(self) -> bool:
        """Whether the words are under the picture, and not beside it."""
        return self.is_narrow or not (self.is_wide or self.has_class("upright"))

    def _draw_picture(self, width: int, height: int) -> list[Text]:
        return picture_lines(self._page, width, height, with_its_title=self._is_stacked)

    def _make_room_for_the_words(self) -> None:
        """Under a picture they take the rows that their unread part needs. In a tall pane, the controls follow them."""
        page, (width, height) = self._page, self.app.size
        if self._is_stacked and page.pictures:
            width = usable(width - 3)
            box_rows = 1 if page.symbol else 0
            least = round(height * _WORDS_SHARE) - len(control_lines(page, width)) - box_rows
            rows = self._words.unread_rows(width, airy=False) + 1  # with its title's
            self._words.styles.height = max(rows, least)
        elif self.is_wide and self.has_class("-tall"):
            rows = sum(map(len, self._words.blocks(usable(width * 2 // 5 - 4))))
            self._words.styles.height = min(max(rows + 2, height // 3), height * 3 // 5)
        else:
            self._words.styles.height = "1fr"
