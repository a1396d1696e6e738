"""`nn-tutor` and `nn-tutor drill`: the full-screen app."""

import sys
from argparse import Namespace
from random import Random

from tutor.errors import InputError
from tutor.practice import problem
from tutor.practice.session import Session
from tutor.store.folder import Store, default_folder


def run(args: Namespace) -> int:
    session = Session(Store(default_folder()), Random())
    if args.command:
        if source := problem.source_named(args.what):
            session.practise(source, args.seed)
        else:
            session.begin(problem.load(args.what))
    if not (sys.stdin and sys.stdin.isatty() and sys.stdout.isatty()):
        raise InputError("this needs a terminal. Over SSH, use ssh -t. solve and check work without one.")

    from tutor.ui.app import TutorApp

    app = TutorApp(session, drilling=bool(args.command))
    app.run()
    return app.return_code or 0
