"""What a drill shows away from its answer box: its place in the header, its figure, its working and its hints."""

from rich.text import Text

from tutor.practice.drill import Drill
from tutor.ui.text import clock, meter, wrap
from tutor.ui.widgets import asking, working
from tutor.ui.widgets.board import Board

_NO_HINTS = (
    "Press ? for a hint. The hints go from the idea, to the formula, to its numbers, and last to the worked line. "
    "Press ! to ask why a step is as it is. That counts as a hint until you have done the step, and then it is free."
)


def status(drill: Drill, bar_width: int, *, with_seed: bool) -> Text:
    """Returns the right end of the header: the seed, the level, and how far the learner has come."""
    parts = []
    if with_seed and drill.problem.seed is not None:
        parts.append(Text(f"seed {drill.problem.seed}", "muted"))
    if drill.has_steps and drill.level == "answer" and drill.step:  # no ticking, so an idle screen sends nothing
        parts.append(Text.assemble(("answer · aim for ", "muted"), clock(drill.exam_seconds)))
    elif drill.has_steps:
        done, turns = drill.place
        bar = meter(done / turns, bar_width, "good")
        place = f" {done + 1} of {turns}" if drill.step else " done"
        parts.append(Text.assemble((drill.level + (" " if bar else " ·"), "muted"), bar, place))
    return Text.assemble((" · ", "muted")).join(parts)


def board_with_working(drill: Drill, board: Board, width: int, height: int, spare: int) -> list[Text]:
    """Draws the board, and under it the latest lines of working and then the steps to come.

    The board leaves at least `spare` rows, and makes room for the step that was just worked.
    """
    latest = [] if drill.marked else working.just_worked(drill, width)  # a miss needs those rows more
    lines = board.draw(drill, width, height - max(spare, len(latest)))
    if len(lines + latest) > height and latest:  # the figure has no smaller form
        if not drill.step:
            return latest if len(latest) <= height else []
        if drill.level == "example":
            return latest
        return lines  # it has the numbers that the learner needs now
    so_far = working.so_far(drill, width, height - len(lines) - 1)
    lines = lines + (so_far if len(so_far) > len(latest) else latest)
    room = height - len(lines) - 1
    if room > 2 and drill.has_steps:
        lines += working.to_come(drill, width, room)
    return lines


def working_and_steps_left(drill: Drill, width: int, height: int) -> list[Text]:
    done = working.by_stage(drill.earned.lines, drill.work.attempts, width)[1:]
    return done + working.to_come(drill, width, max(height - len(done), 1), by_stages=True)


def hints(drill: Drill, reason: str, width: int, height: int) -> list[Text]:
    """Returns the hints taken on this step. While there are none, it gives the free "Why?" of the step before."""
    blocks = asking.hint_blocks(drill, reason, width) if drill.step else []
    lines = [line for block in blocks for line in block]
    if not lines and drill.earned.lines and drill.has_steps:
        from tutor.ui.widgets.why.brief import of_the_last_step  # only a wide terminal waits for it to load

        lines = of_the_last_step(drill, width, height)
    return lines or wrap(_NO_HINTS if drill.step else "", width, "muted")
