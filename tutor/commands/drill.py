"""`nn-tutor drill`: straight to a problem."""

from argparse import Namespace
from functools import partial

from tutor.commands import fullscreen
from tutor.commands.named import code_in
from tutor.practice import fixed_sets, problem
from tutor.practice.skills import topic_id


def run(args: Namespace) -> int:
    if (name := args.what.strip().lower()) in fixed_sets.NAMES:
        return _drill_a_set(name, args)
    if code := code_in(args.what):
        return _open_a_code(code, args)
    source = problem.source_named(args.what)
    from_files = [] if source else problem.load_all(args.what)
    fullscreen.require_terminal()
    from tutor.ui.screens.chosen_drills import FolderScreen
    from tutor.ui.screens.drill import DrillScreen
    from tutor.ui.screens.topic import TopicScreen

    session = fullscreen.new_session()
    session.fixed_level = args.level
    if source:
        session.practise(source, args.seed)
        return fullscreen.show(session, partial(TopicScreen, topic_id(source), source), DrillScreen)
    session.begin(from_files[0])
    return fullscreen.show(session, partial(FolderScreen, from_files) if from_files[1:] else DrillScreen)


def _drill_a_set(name: str, args: Namespace) -> int:
    fullscreen.require_terminal()
    from tutor.ui.screens.fixed_set import FixedDrillScreen, FixedSetScreen, begin

    session = fullscreen.new_session()
    session.fixed_level = args.level
    begin(session, name, 0)
    return fullscreen.show(session, partial(FixedSetScreen, name), partial(FixedDrillScreen, name))


def _open_a_code(code: str, args: Namespace) -> int:
    from tutor.practice.codes.finding import find

    session = fullscreen.new_session()
    session.fixed_level = args.level
    found = find(code, session.store)
    fullscreen.require_terminal()
    from tutor.ui.screens.on_paper.codes import screens_for

    return fullscreen.show(session, *screens_for(session, found))
