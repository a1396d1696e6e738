"""`nn-tutor` by itself."""

import os
from argparse import Namespace

from tutor.commands import fullscreen


def run(args: Namespace) -> int:
    if os.environ.get("SSH_ORIGINAL_COMMAND", "").split() == ["nn-tutor", "export"]:
        from tutor.commands import export

        # A hosted learner lands here whatever command they ask for. This one only gives them their own data.
        return export.run(Namespace(file="-"))
    fullscreen.require_terminal()
    return fullscreen.show(fullscreen.new_session())
