"""`nn-tutor review`: today's mixed practice."""

from argparse import Namespace

from tutor.commands import fullscreen
from tutor.ui.screens.coach.review import review_page


def run(args: Namespace) -> int:
    fullscreen.require_terminal()
    stack = fullscreen.new_stack()
    return fullscreen.show(stack, review_page(stack))
