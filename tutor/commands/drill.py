"""`nn-tutor drill`: straight to a problem."""

from argparse import Namespace

from tutor.commands import fullscreen
from tutor.practice import problem
from tutor.ui.screens.drill import DrillPage, FolderPage
from tutor.ui.screens.topic import TopicPage


def run(args: Namespace) -> int:
    source = problem.source_named(args.what)
    from_files = [] if source else problem.load_all(args.what)
    fullscreen.require_terminal()
    stack = fullscreen.new_stack()
    stack.session.fixed_level = args.level
    if source:
        stack.session.practise(source, args.seed)
        return fullscreen.show(stack, TopicPage(stack, source.partition(".")[0], source), DrillPage(stack))
    if len(from_files) > 1:
        return fullscreen.show(stack, FolderPage(stack, from_files))
    stack.session.begin(from_files[0])
    return fullscreen.show(stack, DrillPage(stack))
