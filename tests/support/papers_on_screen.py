"""Opens a paper on the screen, and lets its clock run."""

from tests.support.student import USUAL, student_at
from tutor.practice.exam.setter import Plan
from tutor.practice.exam.sitting import Sitting
from tutor.ui.screens.exam.lobby import LobbyScreen
from tutor.ui.screens.exam.paper import PaperScreen

LEAST, WIDEST = (44, 20), (200, 50)
ONE_NAT = {"questions": 1, "sources": ["parameters.width"]}


def student_sitting(session, size=USUAL, seed=1, **plan):
    """The unfinished paper, or else one that is set to this plan."""
    sitting = Sitting.open(session, Plan(seed=seed, **plan))
    return student_at(session, LobbyScreen, lambda: PaperScreen(sitting), size=size)


async def time_passes(student, clock, seconds):
    """With no key pressed. It goes in short steps, as a long one would be taken for a suspended app."""
    papers = [screen for screen in student.app.screen_stack if isinstance(screen, PaperScreen)]
    for step in [5] * (seconds // 5) + [seconds % 5]:
        clock.advance(seconds=step)
        for paper in papers:  # its own timer may have closed it already
            paper.tick()
    await student.waits()
