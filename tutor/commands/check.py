"""`nn-tutor check`: marks a page of working."""

from argparse import Namespace

from tutor.commands.named import from_a_file_or_a_code
from tutor.commands.output import print_json, print_lines, wrapped
from tutor.engine.marking import Mark
from tutor.engine.verdicts import Verdict
from tutor.engine.worksheet import Step, Worksheet
from tutor.errors import InputError, printable, quoted
from tutor.practice import problem as problems
from tutor.practice.own.conventions import fitting_convention
from tutor.practice.own.working import mark_all, value_to_ask_for


def run(args: Namespace) -> int:
    source = problems.source_named(args.what)
    if source and args.seed is None:
        raise InputError(
            f"{source} has many problems. Choose one with --seed N, using the seed that drill or solve showed."
        )
    problem = problems.draw(source, args.seed) if source else from_a_file_or_a_code(args.what)
    problem = problem.having([pair.partition("=")[0] for pair in args.values])
    typed = _by_id(problem.sheet, args.values)
    marks = mark_all(problem.sheet, typed)
    other = fitting_convention(problem, typed, marks)
    if question := value_to_ask_for(problem.sheet, marks):
        first = next(step for step, mark in marks.items() if mark.verdict is Verdict.WRONG)
        asking = f"What did you get for {problem.sheet.name(question)}? Add it as {question.id}=VALUE."
        marks[first] = marks[first]._replace(message=f"{marks[first].message} {asking}")
    if args.json:
        fits = {"fits_convention": other.words} if other else {}
        ask = {"ask_for": question.id} if question else {}
        print_json({"marks": [_as_data(step, mark) for step, mark in marks.items()], **ask, **fits})
    else:
        note = [f"These values all fit another convention: {other.words}."] if other else []
        print_lines([*(_as_text(step, typed[step.id], mark) for step, mark in marks.items()), *note])
    return 0 if all(mark.verdict is Verdict.RIGHT for mark in marks.values()) else 1


def _by_id(sheet: Worksheet, pairs: list[str]) -> dict[str, str]:
    typed: dict[str, str] = {}
    for pair in pairs:
        id, equals, value = pair.partition("=")
        if not equals:
            raise InputError(f"expected ID=VALUE with no spaces round the =, not {quoted(pair)}")
        step = sheet.find(id)
        if step.id in typed:
            raise InputError(f"{step.id} is given twice")
        typed[step.id] = value
    return typed


def _as_data(step: Step, mark: Mark) -> dict[str, object]:
    return {
        "id": step.id,
        "verdict": mark.verdict,
        "mistakes": mark.mistakes,
        "message": mark.message,
        "causes": [cause._asdict() for cause in mark.causes],
    }


def _as_text(step: Step, typed: str, mark: Mark) -> str:
    line = f"{mark.verdict.glyph} {mark.verdict:10} {step.id}  {step.symbol} = {printable(typed)[:60]}"
    needs_no_words = mark.verdict is Verdict.RIGHT and not mark.other_route
    return line if needs_no_words else f"{line}\n{wrapped(mark.message, indent=4)}"
