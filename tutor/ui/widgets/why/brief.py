"""The free "Why?" of the step just done, for the small pane beside a wide drill."""

from rich.text import Text

from tutor.practice.drill import Drill
from tutor.practice.why import DrillPage, Why
from tutor.ui.text import blank_if, wrap
from tutor.ui.widgets.why import formula
from tutor.ui.widgets.why.nudging import Nudging

_MOST_STEPS_TO_NUDGE = 300  # in a larger problem, working it again would hold up the verdict


def of_the_last_step(drill: Drill, width: int, height: int) -> list[Text]:
    """Gives no lines before any step is done."""
    asked = (step for step, _ in reversed(drill.earned.lines) if drill.earned.working.is_asked(step))
    if not (step := next(asked, None)):
        return []
    why = Why(DrillPage(drill), step)
    lines = wrap("The step just done. Press ! for more.", width, "muted") + formula.headline(why, width)
    if len(drill.sheet.steps) <= _MOST_STEPS_TO_NUDGE and why.chain_has_numbers:
        blocks = [Nudging(why).briefly(width)]
    else:
        blocks = [formula.equation(why, width), wrap(why.idea, width, "muted")]
    for block in blocks:
        if (spare := height - len(lines) - len(block)) >= 0:
            lines += blank_if(spare > 1) + block
    return lines
