"""`nn-tutor host`: a class on one account, with OpenSSH telling the learners apart by their keys."""

from argparse import Namespace
from pathlib import Path

from tutor.commands import host_add, host_report
from tutor.store.folder import LEARNERS, default_folder


def run(args: Namespace) -> int:
    learners = default_folder().absolute() / LEARNERS
    if args.action == "add":
        host_add.add_learner(learners, args.name.lower(), Path(args.key), reassign=args.reassign)
    else:
        host_report.print_report(learners, as_csv=args.csv, as_json=args.json)
    return 0
