"""`nn-tutor` and `nn-tutor drill`."""

from argparse import Namespace

from tutor.commands import fullscreen
from tutor.practice import problem


def run(args: Namespace) -> int:
    session = fullscreen.new_session()
    if args.command:
        session.fixed_level = args.level
        if source := problem.source_named(args.what):
            session.practise(source, args.seed)
        else:
            session.begin(problem.load(args.what))
    fullscreen.require_terminal()
    return fullscreen.show(session, lambda app: app.open_drill() if args.command else app.open_home())
