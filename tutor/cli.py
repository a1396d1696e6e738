"""The command line. Each command imports only what it needs, so that all start quickly.

The imports at the top are those that take no time. The rest happen inside `main`, where Ctrl+C is caught.
"""

import gc
import os
import sys

from tutor import __version__

TYPE_CHECKING = False  # mypy takes this as true, and `typing` is not imported
if TYPE_CHECKING:
    import argparse
    from collections.abc import Sequence
    from typing import TextIO

FAILED = 2
INTERRUPTED = 130  # as a shell reports Ctrl+C
_MODULES = {
    None: "home",
    "import": "merge",
    "print": "pdf",
}  # of the commands that can't have a module of their own name
_STOPPED = "stopped by Ctrl+C."


def parser() -> "argparse.ArgumentParser":
    import argparse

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
            sub.add_argument(
                "what",
                metavar="WHAT",
                help="a topic, a skill, a problem file or a printed code; to drill, a folder or a fixed set too",
            )
            sub.add_argument("--seed", type=int, metavar="N", help="which of a skill's problems")
        if json:
            sub.add_argument("--json", action="store_true", help="print JSON")
        return sub

    def paper_options(sub: argparse._ActionsContainer) -> None:
        presets = ["sprint", "standard", "long", "past-papers", "weak", "real-gate", "study-notes"]
        sub.add_argument("--preset", choices=presets, type=str.lower, help="by default standard")
        sub.add_argument("--questions", type=int, metavar="N", help="how many, up to 65")
        sub.add_argument("--minutes", type=float, metavar="M", help="by default 1.8 for each mark")
        sub.add_argument("--topics", metavar="A,B", help="topics or skills; by default all")

    learn = command("learn", "work through a topic's lesson, from the page where you left it", json=False)
    learn.add_argument("topic", metavar="TOPIC", help="such as perceptron; nn-tutor topics lists them")
    drill = command("drill", "work a problem, value by value", problem=True, json=False)
    levels = ["example", "steps", "layers", "answer"]
    drill.add_argument("--level", choices=levels, type=str.lower, help="how much help; by default the coach chooses")
    command("review", "do today's mixed practice", json=False)
    exam = command("exam", "sit a timed paper, or resume an unfinished one")
    paper_options(exam)
    exam.add_argument("--seed", type=int, metavar="N", help="the same seed and options give the same paper")
    printer = command(
        "print", "make a PDF of a worksheet or a paper with its key, formulas, or your mistakes", json=False
    )
    printer.add_argument("what", metavar="WHAT", help="anything that drill takes; or paper, formulas or mistakes")
    printer.add_argument("-o", "--output", metavar="FILE.pdf", help="by default named after WHAT; - is standard output")
    printer.add_argument("--force", action="store_true", help="replace the file if it exists")
    printer.add_argument("--count", type=int, metavar="N", help="how many problems; by default 10, or 5 mistakes")
    printer.add_argument("--copies", type=int, default=1, metavar="N", help="so many different copies, for a class")
    printer.add_argument("--seed", type=int, metavar="N", help="the same seed and options give the same problems")
    printer.add_argument("--title", metavar="TEXT", help="your own heading")
    paper_options(printer.add_argument_group("for a paper"))
    lab = command("lab", "watch a real network learn, or try a guided experiment")
    lab.add_argument("experiment", nargs="?", metavar="EXPERIMENT", help="such as circle-units or zero-start")
    lab.add_argument("--data", metavar="NAME|FILE.csv", help="such as circle, xor, blobs or spiral; or your own file")
    lab.add_argument("--layers", metavar="4,2", help="the hidden layers' sizes; 0 for none; or perceptron")
    lab.add_argument("--activation", metavar="A", help="tanh, sigmoid, relu, leaky-relu or linear")
    lab.add_argument("--eta", type=float, metavar="E", help="the learning rate")
    lab.add_argument(
        "--optimiser", "--optimizer", metavar="NAME", help="sgd, momentum, nesterov, adagrad, rmsprop or adam"
    )
    lab.add_argument("--batch", type=int, metavar="N", help="how many points each update uses")
    lab.add_argument("--seed", type=int, metavar="N", help="the same seed and settings repeat a run exactly")
    lab.add_argument("--speed", choices=["watch", "full"], type=str.lower, help="by default watch")
    lab.add_argument("--epochs", type=int, metavar="N", help="train for so many with no screen, and print the result")
    command("solve", "print a problem's worked solution", problem=True)
    check = command("check", "mark your values for a problem", problem=True)
    check.add_argument("values", nargs="+", metavar="ID=VALUE", help="such as z.1.1=-0.5; solve lists the ids")
    new = command("new", "print a problem file to start from", json=False)
    # The kinds are written out, because importing their list would slow every command.
    kinds = "network, perceptron, count, softmax, descent, collapse, loss, graph, logic"
    new.add_argument("what", metavar="KIND|SKILL", help=f"{kinds}, or a skill")
    new.add_argument("--seed", type=int, metavar="N", help="which of a skill's problems")
    new.add_argument("-o", "--output", default="-", metavar="FILE", help="write a new UTF-8 file; - is standard output")
    command("topics", "list the topics and skills")
    command("plan", "print your plan up to the exam")
    command("stats", "print your progress")
    export = command("export", "write all your data as one file, for import on another machine", json=False)
    export.add_argument("file", nargs="?", default="-", metavar="FILE", help="a new file; by default standard output")
    merge = command("import", "merge an exported file into your data", json=False)
    merge.add_argument("file", metavar="FILE", help="- is standard input")
    host = command("host", "host a class over SSH", json=False).add_subparsers(dest="action", required=True)
    add = host.add_parser("add", help="print a learner's line for authorized_keys")
    add.add_argument("name", metavar="NAME")
    add.add_argument("key", metavar="KEY.pub", help="the learner's public key")
    add.add_argument("--reassign", action="store_true", help="take the key from a learner whose line you have deleted")
    report = host.add_parser("report", help="print the class's standing and commonest mistakes")
    form = report.add_mutually_exclusive_group()
    form.add_argument("--csv", action="store_true", help="print the class's table for a spreadsheet")
    form.add_argument("--json", action="store_true", help="print JSON")
    return top


def main(argv: "Sequence[str] | None" = None) -> int:
    gc.set_threshold(50_000)  # imports and worksheets make many objects and almost no garbage
    try:
        _replace_closed_streams()
        return _run_and_explain_errors(argv)
    except (KeyboardInterrupt, RuntimeError) as error:
        # Python 3.11 wraps a Ctrl+C in a RuntimeError if it comes while a class is being made.
        if not isinstance(error, KeyboardInterrupt) and not isinstance(error.__cause__, KeyboardInterrupt):
            raise
        _discard(sys.stdout)  # or the exit would wait for a reader that has paused, such as `less`
        _complain(_STOPPED)
        return INTERRUPTED
    finally:
        for stream in (sys.stdout, sys.stderr):
            try:
                stream.flush()
            except OSError:  # Python's own last flush must not fail again, with a message of its own
                _discard(stream)
        gc.freeze()  # or Python looks through every object once more as it exits
        gc.enable()


def _run_and_explain_errors(argv: "Sequence[str] | None") -> int:
    from tutor.commands.ctrl_c import on_ctrl_c
    from tutor.errors import InputError, printable

    try:
        with on_ctrl_c(_stop_at_once):
            return _run(_parse(argv))
    except BrokenPipeError:  # the reader has all that it wants, as after `| head`
        return 0
    except InputError as error:
        message = str(error)
    except OSError as error:
        cause = error.strerror or str(error) or type(error).__name__
        message = f"{error.filename}: {cause}" if error.filename else cause
    _complain(printable(message))
    return FAILED


def _parse(argv: "Sequence[str] | None") -> "argparse.Namespace":
    from contextlib import redirect_stdout
    from io import StringIO

    from tutor.commands.output import print_exactly
    from tutor.errors import printable

    printed = StringIO()
    try:
        with redirect_stdout(printed):  # argparse would hide a failure to print --help or --version
            args, extra = parser().parse_known_args(argv)
    finally:
        if printed.getvalue():
            print_exactly(printed.getvalue().removesuffix("\n"))
    if args.command == "check" and not any(word.startswith("--") for word in extra):
        args.values += extra  # argparse drops positionals that follow an option
    elif extra:
        parser().error(f"unrecognized arguments: {printable(' '.join(extra))}")
    return args


def _run(args: "argparse.Namespace") -> int:
    from importlib import import_module

    from tutor import plain

    if args.command in ("check", "solve"):
        gc.disable()  # they are over before a long sheet's objects are garbage, and collecting would double their time
    if args.ascii:
        os.environ[plain.SETTING] = "1"
    status: int = import_module(f"tutor.commands.{_MODULES.get(args.command, args.command)}").run(args)
    sys.stdout.flush()
    return status


def _stop_at_once(*_: object) -> None:
    """Ends without a KeyboardInterrupt, which can crash msgspec or get lost in an import. Saves survive any stop."""
    if "textual" in sys.modules:  # a screen may be open, and it needs the exception to restore the terminal
        raise KeyboardInterrupt
    try:
        _complain(_STOPPED)
    finally:
        os._exit(INTERRUPTED)


def _replace_closed_streams() -> None:
    """Python sets a closed stream to None, and `print` then loses the output or sends errors to standard output.

    Each replacement is opened in the wrong direction, so that using it raises OSError, as a closed file should.
    """
    if sys.stdin is None:
        sys.stdin = os.fdopen(os.open(os.devnull, os.O_WRONLY), "r", closefd=False)
    if sys.stdout is None:
        sys.stdout = os.fdopen(os.open(os.devnull, os.O_RDONLY), "w", closefd=False)
    if sys.stderr is None:
        sys.stderr = os.fdopen(os.open(os.devnull, os.O_RDONLY), "w", closefd=False)


def _complain(message: str) -> None:
    try:
        print(f"nn-tutor: {message}", file=sys.stderr, flush=True)
    except OSError:  # only the exit status is left to tell of it
        _discard(sys.stderr)


def _discard(stream: "TextIO") -> None:
    """Sends whatever is still to be written to nowhere."""
    try:
        descriptor = stream.fileno()
    except OSError:  # a stream in memory neither waits nor fails
        return
    os.dup2(os.open(os.devnull, os.O_WRONLY), descriptor)
