"""The "Why?" screen over a drill, where the step that is being asked costs a hint."""

from collections.abc import Callable

from rich.text import Text

from tutor.practice.why import Access, DrillPage
from tutor.ui.screens.why import WhyScreen
from tutor.ui.text import pressable, wrap


class DrillWhyScreen(WhyScreen):
    """Explains the steps of the session's drill. The steps that are done are free."""

    def status(self) -> Text:
        drill = self.session.drill
        if self._why.step is not drill.step or drill.level == "example":
            cost = ("free", "good")
        else:
            cost = ("counts as a hint" if self._why.access is Access.CLOSED else "hint taken", "warn")
        return Text.assemble(cost, (" · ", "muted"), super().status())

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action == "take_the_hint":
            return self._why.access is Access.CLOSED
        if action == "show_the_value":
            return self._why.access is Access.HINTED and self.session.drill.has_the_inputs
        return super().check_action(action, parameters)

    def action_take_the_hint(self) -> None:
        self._after(self.session.ask_why)

    def action_show_the_value(self) -> None:
        at = self._at
        self._after(self.session.go_on if self.session.drill.level == "example" else self.session.show_the_value, at)

    def _after(self, move: Callable[[], None], at: int = 0) -> None:
        move()
        self._turn_to(DrillPage(self.session.drill), self._why.step)
        self._at = at
        self._show_the_change()

    def _draw_link(self, width: int) -> list[Text]:
        said = "Press ? to see the value. It then counts as shown, not as found."
        if self.session.drill.level == "example":
            said = "Press ? to see the value."
        elif len(said) > width:
            said = "Press ? for the value. It counts as shown."
        offer = wrap(said, width, "warn") if self.check_action("show_the_value", ()) else []
        return [*(pressable(line, "question_mark") for line in offer), *super()._draw_link(width)]

    def _draw_formula(self, width: int) -> list[Text]:
        if self._why.access is not Access.CLOSED:
            return super()._draw_formula(width)
        lines = wrap("You have not done this step yet, so its “Why?” counts as a hint.", width, "warn")
        lines += [pressable(line, "enter") for line in wrap("Press Enter to take the hint, or Esc to go back.", width)]
        if len(self._numbers) > 1:
            lines += wrap("Press ↑ for the steps that you have done. Those are free.", width)
        return lines
