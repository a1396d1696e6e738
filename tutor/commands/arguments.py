"""The commands and their options. Every start imports this, so what it imports must take almost no time."""

from argparse import ArgumentParser, _ActionsContainer
from collections.abc import Sequence

from tutor import __version__
from tutor.lab.choices import Activation, Optimiser, Speed
from tutor.practice.presets import PRESETS
from tutor.problems import KINDS
from tutor.store.levels import LEVELS


def parser() -> ArgumentParser:
    top = ArgumentParser(
        prog="nn-tutor",
        description="Learn neural networks by hand. With no command, opens the home screen.",
        epilog="Progress is kept in your data folder, or in $NN_TUTOR_HOME.",
    )
    top.add_argument("--version", action="version", version=f"nn-tutor {__version__}")
    top.add_argument("--ascii", action="store_true", help="spell symbols in ASCII, for fonts that lack them")
    commands = top.add_subparsers(dest="command", metavar="COMMAND")

    def command(name: str, summary: str) -> ArgumentParser:
        return commands.add_parser(name, help=summary, description=summary[0].upper() + summary[1:] + ".")

    _learn(command("learn", "work through a topic's lesson, from the page where you left it"))
    _drill(command("drill", "work a problem, value by value"))
    command("review", "do today's mixed practice")
    _exam(command("exam", "sit a timed paper, or resume an unfinished one"))
    _print(command("print", "make a PDF of a worksheet or a paper with its key, formulas, or your mistakes"))
    _lab(command("lab", "watch a real network learn, or try a guided experiment"))
    _solve(command("solve", "print a problem's worked solution"))
    _check(command("check", "mark your values for a problem"))
    _new(command("new", "print a problem file to start from"))
    _add_json(command("topics", "list the topics and skills"))
    _add_json(command("plan", "print your plan up to the exam"))
    _add_json(command("stats", "print your progress"))
    _export(command("export", "write all your data as one file, for import on another machine"))
    _import(command("import", "merge an exported file into your data"))
    _host(command("host", "host a class over SSH"))
    return top


def _learn(command: ArgumentParser) -> None:
    command.add_argument("topic", metavar="TOPIC", help="such as perceptron; nn-tutor topics lists them")


def _drill(command: ArgumentParser) -> None:
    _add_problem(command)
    command.add_argument("--level", choices=LEVELS, type=str.lower, help="how much help; by default the coach chooses")


def _exam(command: ArgumentParser) -> None:
    _add_json(command)
    _add_paper(command)
    command.add_argument("--seed", type=int, metavar="N", help="the same seed and options give the same paper")


def _print(command: ArgumentParser) -> None:
    command.add_argument("what", metavar="WHAT", help="anything that drill takes; or paper, formulas or mistakes")
    command.add_argument("-o", "--output", metavar="FILE.pdf", help="by default named after WHAT; - is standard output")
    command.add_argument("--force", action="store_true", help="replace the file if it exists")
    command.add_argument("--count", type=int, metavar="N", help="how many problems; by default 10, or 5 mistakes")
    command.add_argument("--copies", type=int, default=1, metavar="N", help="so many different copies, for a class")
    command.add_argument("--seed", type=int, metavar="N", help="the same seed and options give the same problems")
    command.add_argument("--title", metavar="TEXT", help="your own heading")
    _add_paper(command.add_argument_group("for a paper"))


def _lab(command: ArgumentParser) -> None:
    _add_json(command)
    command.add_argument("experiment", nargs="?", metavar="EXPERIMENT", help="such as circle-units or zero-start")
    command.add_argument(
        "--data", metavar="NAME|FILE.csv", help="such as circle, xor, blobs or spiral; or your own file"
    )
    command.add_argument("--layers", metavar="4,2", help="the hidden layers' sizes; 0 for none; or perceptron")
    command.add_argument("--activation", metavar="A", help=_one_of(list(Activation)))
    command.add_argument("--eta", type=float, metavar="E", help="the learning rate")
    command.add_argument("--optimiser", "--optimizer", metavar="NAME", help=_one_of(list(Optimiser)))
    command.add_argument("--batch", type=int, metavar="N", help="how many points each update uses")
    command.add_argument("--seed", type=int, metavar="N", help="the same seed and settings repeat a run exactly")
    command.add_argument("--speed", choices=[speed.value for speed in Speed], type=str.lower, help="by default watch")
    command.add_argument(
        "--epochs", type=int, metavar="N", help="train for so many with no screen, and print the result"
    )


def _solve(command: ArgumentParser) -> None:
    _add_problem(command)
    _add_json(command)


def _check(command: ArgumentParser) -> None:
    _add_problem(command)
    _add_json(command)
    command.add_argument("values", nargs="+", metavar="ID=VALUE", help="such as z.1.1=-0.5; solve lists the ids")


def _new(command: ArgumentParser) -> None:
    command.add_argument("what", metavar="KIND|SKILL", help=f"{', '.join(KINDS)}, or a skill")
    command.add_argument("--seed", type=int, metavar="N", help="which of a skill's problems")
    command.add_argument(
        "-o", "--output", default="-", metavar="FILE", help="write a new UTF-8 file; - is standard output"
    )


def _export(command: ArgumentParser) -> None:
    command.add_argument("file", nargs="?", default="-", metavar="FILE", help="a new file; by default standard output")


def _import(command: ArgumentParser) -> None:
    command.add_argument("file", metavar="FILE", help="- is standard input")


def _host(command: ArgumentParser) -> None:
    actions = command.add_subparsers(dest="action", required=True)
    add = actions.add_parser("add", help="print a learner's line for authorized_keys")
    add.add_argument("name", metavar="NAME")
    add.add_argument("key", metavar="KEY.pub", help="the learner's public key")
    add.add_argument("--reassign", action="store_true", help="take the key from a learner whose line you have deleted")
    report = actions.add_parser("report", help="print the class's standing and commonest mistakes")
    form = report.add_mutually_exclusive_group()
    form.add_argument("--csv", action="store_true", help="print the class's table for a spreadsheet")
    _add_json(form)


def _add_json(command: _ActionsContainer) -> None:
    command.add_argument("--json", action="store_true", help="print JSON")


def _add_problem(command: ArgumentParser) -> None:
    what = "a topic, a skill, a problem file or a printed code; to drill, a folder or a fixed set too"
    command.add_argument("what", metavar="WHAT", help=what)
    command.add_argument("--seed", type=int, metavar="N", help="which of a skill's problems")


def _add_paper(command: _ActionsContainer) -> None:
    command.add_argument("--preset", choices=PRESETS, type=str.lower, help="by default standard")
    command.add_argument("--questions", type=int, metavar="N", help="how many, up to 65")
    command.add_argument("--minutes", type=float, metavar="M", help="by default 1.8 for each mark")
    command.add_argument("--topics", metavar="A,B", help="topics or skills; by default all")


def _one_of(names: Sequence[str]) -> str:
    return f"{', '.join(names[:-1])} or {names[-1]}"
