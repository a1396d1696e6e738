"""`nn-tutor new`: a problem file to start from."""

from argparse import Namespace
from random import Random

from tutor import texts
from tutor.commands.output import print_exactly, write_new_file
from tutor.errors import InputError, quoted, suggestion
from tutor.practice import problem as problems
from tutor.problems.files import KINDS, to_keys, to_toml


def run(args: Namespace) -> int:
    text = _problem_file(args)
    if args.output == "-":
        print_exactly(text)
    else:
        write_new_file(args.output, f"{text}\n".encode())
    return 0


def _problem_file(args: Namespace) -> str:
    name = args.what.strip().lower()
    source = problems.source_named(args.what)
    if name in KINDS and not (source and args.seed is not None):
        return (texts.FOLDER / "examples" / f"{name}.toml").read_text(encoding="utf-8").rstrip()
    if not source:
        raise InputError(f"{quoted(args.what)} is not a skill or a kind: {', '.join(KINDS)}.{suggestion(name, KINDS)}")
    problem = problems.draw(source, problems.fresh_seed(Random()) if args.seed is None else args.seed)
    if to_keys(problem.givens)["kind"] not in KINDS:
        raise InputError(f"that {problem.skill} problem has no form as a file; drill it by its seed")
    return f"# {problem.skill} --seed {problem.seed}\n{to_toml(problem.givens).rstrip()}"
