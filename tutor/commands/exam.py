"""`nn-tutor exam`: a timed paper, fresh or resumed."""

import re
from argparse import Namespace
from functools import partial
from typing import TYPE_CHECKING

from tutor.commands import fullscreen
from tutor.practice.exam import held
from tutor.practice.exam.setter import CUSTOM, presets
from tutor.practice.exam.sitting import Sitting

if TYPE_CHECKING:
    from tutor.ui.base import TutorScreen


def run(args: Namespace) -> int:
    session = fullscreen.new_session()
    plan = presets(session.store.progress())[args.preset]._replace(minutes=args.minutes, seed=args.seed)
    if args.questions is not None:
        plan = plan._replace(title=CUSTOM, questions=args.questions)
    if args.topics is not None:
        plan = plan._replace(title=CUSTOM, sources=re.split(r"[,\s]+", args.topics.strip(", ")))
    plan.checked()
    fullscreen.require_terminal()
    if held.has_an_unseen_result(session.store):  # the lobby offers to continue that paper
        return fullscreen.show(session, _lobby)
    sitting = Sitting.open(session, plan)  # it refuses if the skills run out of questions
    from tutor.ui.screens.exam.paper import PaperScreen

    return fullscreen.show(session, _lobby, partial(PaperScreen, sitting))


def _lobby() -> "TutorScreen":
    from tutor.ui.screens.exam.lobby import LobbyScreen

    return LobbyScreen()
