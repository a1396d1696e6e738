"""`nn-tutor exam`: a timed paper, fresh or resumed."""

import re
from argparse import Namespace

from tutor.commands import fullscreen
from tutor.practice.exam.setter import presets
from tutor.practice.exam.sitting import Sitting


def run(args: Namespace) -> int:
    session = fullscreen.new_session()
    plan = presets(session.store.progress())[args.preset]._replace(minutes=args.minutes, seed=args.seed)
    if args.questions is not None:
        plan = plan._replace(title="Your own paper", questions=args.questions)
    if args.topics is not None:
        plan = plan._replace(title="Your own paper", sources=re.split(r"[,\s]+", args.topics.strip(", ")))
    plan.checked()
    fullscreen.require_terminal()
    sitting = Sitting.open(session, plan)
    return fullscreen.show(session, lambda app: app.open_paper(sitting))
