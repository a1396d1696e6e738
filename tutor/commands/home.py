"""`nn-tutor` by itself."""

from argparse import Namespace

from tutor.commands import fullscreen


def run(args: Namespace) -> int:
    fullscreen.require_terminal()
    return fullscreen.show(fullscreen.new_stack())
