"""`nn-tutor exam`: a timed paper, fresh or resumed."""

import re
from argparse import Namespace

from tutor.commands import fullscreen
from tutor.practice.exam import held
from tutor.practice.exam.setter import CUSTOM, presets
from tutor.practice.exam.sitting import Sitting
from tutor.ui.screens.exam.lobby import LobbyPage


def run(args: Namespace) -> int:
    stack = fullscreen.new_stack()
    plan = presets(stack.session.store.progress())[args.preset]._replace(minutes=args.minutes, seed=args.seed)
    if args.questions is not None:
        plan = plan._replace(title=CUSTOM, questions=args.questions)
    if args.topics is not None:
        plan = plan._replace(title=CUSTOM, sources=re.split(r"[,\s]+", args.topics.strip(", ")))
    plan.checked()
    fullscreen.require_terminal()
    lobby = LobbyPage(stack)
    if held.has_an_unseen_result(stack.session.store):  # the lobby offers to take that paper up again
        return fullscreen.show(stack, lobby)
    return fullscreen.show(stack, lobby, lobby.paper_page(Sitting.open(stack.session, plan)))
