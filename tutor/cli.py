"""The command line. Each command imports only what it needs, so that all start quickly."""

import argparse
import gc
import os
import sys
from collections.abc import Sequence
from importlib import import_module

from tutor import __version__, plain
from tutor.errors import InputError, printable


def parser() -> argparse.ArgumentParser:
    top = argparse.ArgumentParser(
        prog="nn-tutor",
        description="Learn neural networks by hand. With no command, opens the home screen.",
        epilog="Progress is kept in your data folder, or in $NN_TUTOR_HOME.",
    )
    top.add_argument("--version", action="version", version=f"nn-tutor {__version__}")
    top.add_argument("--ascii", action="store_true", help="spell symbols in ASCII, for fonts that lack them")
    commands = top.add_subparsers(dest="command", metavar="COMMAND")

    def command(name: str, summary: str, *, problem: bool = False, json: bool = True) -> argparse.ArgumentParser:
        sub = commands.add_parser(name, help=summary, description=summary[0].upper() + summary[1:] + ".")
        if problem:
            sub.add_argument("what", metavar="WHAT", help="a topic, a skill or a problem file; to drill, a folder too")
            sub.add_argument("--seed", type=int, metavar="N", help="which of a skill's problems")
        if json:
            sub.add_argument("--json", action="store_true", help="print JSON")
        return sub

    drill = command("drill", "work a problem, value by value", problem=True, json=False)
    levels = ["example", "steps", "layers", "answer"]
    drill.add_argument("--level", choices=levels, type=str.lower, help="how much help; by default the coach chooses")
    command("review", "do today's mixed practice", json=False)
    exam = command("exam", "sit a timed paper, or resume an unfinished one", json=False)
    presets = ["sprint", "standard", "long", "past-papers", "weak"]
    exam.add_argument("--preset", choices=presets, default="standard", type=str.lower, help="by default standard")
    exam.add_argument("--questions", type=int, metavar="N", help="how many, up to 65")
    exam.add_argument("--minutes", type=float, metavar="M", help="by default 1.8 for each mark")
    exam.add_argument("--topics", metavar="A,B", help="topics or skills; by default all")
    exam.add_argument("--seed", type=int, metavar="N", help="the same seed and options give the same paper")
    command("solve", "print a problem's worked solution", problem=True)
    check = command("check", "mark your values for a problem", problem=True)
    check.add_argument("values", nargs="+", metavar="ID=VALUE", help="such as z.1.1=-0.5; solve lists the ids")
    new = command("new", "print a problem file to start from", json=False)
    new.add_argument(
        "what", metavar="KIND|SKILL", help="network, perceptron, count, softmax, descent, collapse, or a skill"
    )
    new.add_argument("--seed", type=int, metavar="N", help="which of a skill's problems")
    command("topics", "list the topics and skills")
    command("stats", "print your progress")
    host = command("host", "host a class over SSH", json=False).add_subparsers(dest="action", required=True)
    add = host.add_parser("add", help="print a learner's line for authorized_keys")
    add.add_argument("name", metavar="NAME")
    add.add_argument("key", metavar="KEY.pub", help="the learner's public key")
    host.add_parser("report", help="print the class's standing and commonest mistakes")
    return top


def main(argv: Sequence[str] | None = None) -> int:
    gc.set_threshold(50_000)  # imports and worksheets make many objects and almost no garbage
    args, extra = parser().parse_known_args(argv)
    if args.command == "check" and not any(word.startswith("--") for word in extra):
        args.values += extra  # argparse drops positionals that follow an option
    elif extra:
        parser().error(f"unrecognized arguments: {printable(' '.join(extra))}")
    if args.command in ("check", "solve"):
        gc.disable()  # they are over before a long sheet's objects are garbage, and collecting would double their time
    if args.ascii:
        os.environ[plain.SETTING] = "1"
    try:
        status: int = import_module(f"tutor.commands.{args.command or 'home'}").run(args)
        sys.stdout.flush()
    except InputError as error:
        print(f"nn-tutor: {printable(str(error))}", file=sys.stderr)
        return 2
    except BrokenPipeError:  # as after `| head`; Python's own last flush must not complain either
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 0
    finally:
        gc.freeze()  # or Python looks through every object once more as it exits
        gc.enable()
    return status
