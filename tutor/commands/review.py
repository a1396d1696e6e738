"""`nn-tutor review`: today's mixed practice."""

from argparse import Namespace
from functools import partial

from tutor.commands import fullscreen


def run(args: Namespace) -> int:
    fullscreen.require_terminal()
    from tutor.ui.screens.coach.review import review_screen

    session = fullscreen.new_session()
    return fullscreen.show(session, partial(review_screen, session))
