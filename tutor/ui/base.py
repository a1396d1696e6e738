"""What every screen has: a header, a footer, a notice about saving, and a place in the way back."""

from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any, ClassVar, NamedTuple, TypeVar

from rich.text import Text
from textual import events
from textual.app import ComposeResult
from textual.await_complete import AwaitComplete
from textual.content import Content
from textual.screen import Screen
from textual.widget import Widget

from tutor.errors import InputError
from tutor.practice.session import Session
from tutor.ui.dialogs import LEAST_HEIGHT, LEAST_WIDTH, Confirm
from tutor.ui.ordered import OrderedApp
from tutor.ui.text import alert
from tutor.ui.widgets.answer_box import AnswerBox
from tutor.ui.widgets.bars import KeyFooter, header
from tutor.ui.widgets.lines import Lines, cannot_open
from tutor.ui.widgets.menu import Menu

if TYPE_CHECKING:  # home starts without the engine
    from tutor.engine.worksheet import Step
    from tutor.practice.why import Page

AnyWidget = TypeVar("AnyWidget", bound=Widget)

STYLES = Path(__file__).with_name("styles")
MEDIUM, WIDE = 72, 110  # the least columns of those two layouts
LAYOUTS = [(0, "-narrow"), (MEDIUM, "-medium"), (WIDE, "-wide")]
HEIGHTS = [(0, "-short"), (30, "-tall")]


class Command(NamedTuple):
    """A row of the menu that `/` opens."""

    title: str
    about: str
    run: Callable[[], object]
    key: str = ""


class Navigator(OrderedApp):
    """The part of the app that screens call on: the session, and the way from one screen to another."""

    def __init__(self, session: Session, *screens: Callable[[], "TutorScreen"]) -> None:
        """It opens on the last of the screens. Each of the others is made only when the learner goes back to it."""
        super().__init__()
        self.session = session
        self._unopened = list(screens)
        self.said = ""  # a message about the latest input

    def on_ready(self) -> None:
        """Opens the first screen. On mount would be too early: Textual would draw it and throw the drawing away."""
        self.push_screen(self._unopened.pop()())

    @property
    def can_go_back(self) -> bool:
        return bool(self._unopened or self.tutor_screens()[1:])

    @property
    def layout_class(self) -> str:
        return next(name for least, name in reversed(LAYOUTS) if self.size.width >= least)

    @property
    def height_class(self) -> str:
        return next(name for least, name in reversed(HEIGHTS) if self.size.height >= least)

    @property
    def top(self) -> "TutorScreen":
        """The screen that is in use, which may have a dialog over it."""
        return self.tutor_screens()[-1]

    @property
    def has_a_drill_open(self) -> bool:
        return any(screen.holds_the_drill for screen in self.tutor_screens())

    @property
    def is_too_small(self) -> bool:
        return self.size.width < LEAST_WIDTH or self.size.height < LEAST_HEIGHT

    def read_styles(self, path: Path) -> None:
        """Adds a style sheet, once.

        A screen's own CSS_PATH would have Textual parse every file again, and restyle the open screens.
        """
        if not self.stylesheet.has_source(str(path)):
            self.stylesheet.read(path)
            self.stylesheet.parse()

    def tutor_screens(self) -> list["TutorScreen"]:
        """Returns the screens that are open, lowest first, without any dialog."""
        return [screen for screen in self.screen_stack if isinstance(screen, TutorScreen)]

    def close_screen(self, screen: "TutorScreen", then: "TutorScreen | None" = None) -> None:
        """Closes the screen and any that lie over it. `then` takes its place."""
        while self.screen is not screen:
            self.pop_screen()
        self.session.store.news = self.said = ""  # it has been on show for a whole screen
        if not then and self._unopened and screen is self.tutor_screens()[0]:
            then = self._unopened.pop()()
        if then:
            _free_its_paint(screen)
            self.switch_screen(then)
        else:
            self.pop_screen()

    def pop_screen(self) -> AwaitComplete:
        _free_its_paint(self.screen)
        return super().pop_screen()

    def go_to(self, open_it: Callable[[], object]) -> None:
        """Leave every screen but home, and open another from there."""
        del self._unopened[1:]
        while self.can_go_back:
            self.top.leave()
            self.close_screen(self.top)
        open_it()

    def confirm(self, question: str, does: str, action: Callable[[], object], details: Sequence[Text] = ()) -> None:
        """Asks the question, and runs the action if the learner agrees. `does` labels the key `y`."""

        def act(agreed: bool | None) -> None:
            if agreed:
                self.attempt(action)

        self.push_screen(Confirm(question, does, details), act)

    def explain(self, page: "Page", step: "Step", topic: str) -> None:
        """Open "Why?" at a step. The app does this, since that screen leads on to lessons, and they lead to drills."""
        raise NotImplementedError

    def attempt(self, action: Callable[[], object]) -> None:
        """Runs the action. If a stored problem can't be rebuilt, one line says so and the app goes on."""
        try:
            action()
        except InputError as error:
            self.say(cannot_open(error))

    def say(self, news: str) -> None:
        """Shows a message above the footer, until the next key."""
        self.said = news
        self.top.redraw_bars()


def _free_its_paint(screen: Screen[Any]) -> None:
    """Textual keeps the painted lines of the last thousand widgets, even closed ones, unless they are refreshed."""
    for widget in screen.walk_children(Widget, with_self=True):
        widget.refresh()


class TutorScreen(Screen[None], inherit_bindings=False):
    """A subclass composes its `body`, and lays it out in styles/ for the classes -narrow, -medium and -wide.

    Its keys are Bindings. The footer, the help and the menu are all made from those that `check_action` allows.
    """

    guides: ClassVar[Sequence[str]] = ()  # the sections of content/help.toml that explain it
    own_styles: ClassVar[str] = ""  # a file of styles/on_first_use/, which a start need not wait for
    holds_the_drill: ClassVar[bool] = False  # the session has one drill, so no other may be begun over this screen
    is_closed_book: ClassVar[bool] = False  # nothing may be looked up over it

    def __init__(self) -> None:
        super().__init__()
        if self.own_styles:
            self.tutor.read_styles(STYLES / "on_first_use" / self.own_styles)
        self.add_class(self.tutor.layout_class, self.tutor.height_class, update=False)  # before the first layout
        self._header = Lines(lambda width: [header(self.full_trail(), self.status(), width)], "header")
        self._notice = Lines(self._draw_notices, "notice")
        self._is_loaded = False
        self._layout_class = self.tutor.layout_class

    @property
    def tutor(self) -> Navigator:
        assert isinstance(self.app, Navigator)
        return self.app

    @property
    def session(self) -> Session:
        return self.tutor.session

    @property
    def is_wide(self) -> bool:
        return self.app.size.width >= WIDE

    @property
    def is_narrow(self) -> bool:
        return self.app.size.width < MEDIUM

    # What a subclass gives

    def body(self) -> ComposeResult:
        raise NotImplementedError

    def load(self) -> None:
        """Called before it is first drawn, and whenever it comes to the top again, as its data may have changed."""

    def layout_changed(self) -> None:
        """Called when a resize moves it to another of the three layouts, for rows that depend on the layout."""

    def trail(self) -> list[str]:
        """Returns the names that this screen adds to the header."""
        return []

    def status(self) -> Text:
        """Returns the right end of the header."""
        return Text()

    def topic(self) -> str | None:
        """Returns the topic whose formulas go with this screen, if there is one."""
        return None

    def commands(self) -> Iterable[Command]:
        """Returns what the menu offers here, apart from the screen's keys."""
        return ()

    def note_input(self) -> None:
        """Called before each key, paste or click for as long as it is open, even under another screen."""

    def after_input(self) -> None:
        """Called once after each burst of input while it is on top, for work that is too slow to do at every key."""

    def leave(self) -> None:
        """Called when the menu goes straight to another screen. It must lose nothing."""

    def action_back(self) -> None:
        self.leave()
        self.tutor.close_screen(self)

    # What it can call

    def pane(self, widget: AnyWidget, title: str, *classes: str) -> AnyWidget:
        """Makes the widget a pane, which has a frame in a wide terminal.

        Elsewhere its title shows only if it has the class `titled`.
        """
        widget.add_class("pane", *classes, update=False)
        widget.border_title = Content(title if self.is_wide else f" {title} ")  # Textual spaces only a frame's title
        return widget

    def full_trail(self) -> list[str]:
        screens = self.tutor.tutor_screens()
        below = screens[: screens.index(self)] if self in screens else []
        return list(dict.fromkeys(name for screen in (*below, self) for name in screen.trail()))

    def redraw(self) -> None:
        """Call this after a change in what the screen shows, or in which of its keys work."""
        for lines in self.query(Lines):
            lines.redraw()
        self.refresh_bindings()

    def redraw_bars(self) -> None:
        self._header.redraw()
        self._notice.redraw()

    def _draw_notices(self, width: int) -> list[Text]:
        return alert(self.session.store.notice, width) + alert(self.tutor.said, width)

    def compose(self) -> ComposeResult:
        yield self._header
        yield from self.body()
        yield self._notice
        yield KeyFooter()

    def on_mount(self) -> None:
        self.load()

    def on_screen_resume(self) -> None:
        if self._is_loaded:
            self.load()
            self.redraw()
        self._is_loaded = True

    def on_resize(self) -> None:
        if self._layout_class != self.tutor.layout_class:
            self._layout_class = self.tutor.layout_class
            self.layout_changed()
        self.refresh_bindings()

    def on_input_changed(self) -> None:
        self.refresh_bindings()  # what Enter does, and how the menu opens, may depend on the box's text

    def on_key(self, event: events.Key) -> None:
        if event.character and any(menu.choose_by_key(event.character) for menu in self.query(Menu)):
            event.stop()

    def on_option_list_option_selected(self, event: Menu.OptionSelected) -> None:
        if isinstance(menu := event.option_list, Menu) and menu.selected:
            self.tutor.attempt(menu.selected.choose)

    def on_answer_box_paste_refused(self, event: AnswerBox.PasteRefused) -> None:
        self.tutor.say(event.why)

    def on_answer_box_pasted_lines(self, event: AnswerBox.PastedLines) -> None:
        self.take_lines(event.box, event.lines)

    def take_lines(self, box: AnswerBox, lines: list[str]) -> None:
        """Receives a paste of several lines. A screen that has a use for one overrides this."""
        self.tutor.say(f"That paste has {len(lines)} lines, and this box takes one.")
