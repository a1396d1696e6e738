"""`nn-tutor` and `nn-tutor drill`."""

from argparse import Namespace

from tutor.commands import fullscreen
from tutor.practice import problem


def run(args: Namespace) -> int:
    session = fullscreen.new_session()
    if not args.command:
        fullscreen.require_terminal()
        return fullscreen.show(session, lambda app: app.open_home())
    session.fixed_level = args.level
    source = problem.source_named(args.what)
    from_files = [] if source else problem.load_all(args.what)
    fullscreen.require_terminal()
    if len(from_files) > 1:
        return fullscreen.show(session, lambda app: app.drill_in_turn(from_files))
    if source:
        session.practise(source, args.seed)
    else:
        session.begin(from_files[0])
    return fullscreen.show(session, lambda app: app.open_drill())
