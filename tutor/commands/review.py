"""`nn-tutor review`: today's mixed practice."""

from argparse import Namespace

from tutor.commands import fullscreen


def run(args: Namespace) -> int:
    fullscreen.require_terminal()
    return fullscreen.show(fullscreen.new_session(), lambda app: app.start_review())
