"""`nn-tutor solve`: the worked solution."""

from argparse import Namespace
from collections.abc import Iterator
from decimal import Decimal
from itertools import groupby
from random import Random

from tutor.commands.named import from_a_file_or_a_code
from tutor.commands.output import print_json, print_lines, wrapped
from tutor.engine.answers import Choice
from tutor.engine.figures import Network
from tutor.engine.working import Working
from tutor.engine.worksheet import Step, Worksheet
from tutor.practice import problem as problems
from tutor.practice.problem import Problem
from tutor.problems.files import to_keys


def run(args: Namespace) -> int:
    if source := problems.source_named(args.what):
        problem = problems.draw(source, problems.fresh_seed(Random()) if args.seed is None else args.seed)
    else:
        problem = from_a_file_or_a_code(args.what)
    if args.json:
        print_json(_as_data(problem))
    else:
        print_lines(_as_text(problem))
    return 0


def _as_data(problem: Problem) -> dict[str, object]:
    sheet = problem.sheet
    asked = set(sheet.asked)
    steps = [
        {"id": step.id, "symbol": step.symbol, "value": _json_value(sheet, step), "asked": step in asked}
        | ({"options": step.answer.options} if isinstance(step.answer, Choice) else {})
        for step in sheet.steps.values()
    ]
    drawn = {} if problem.seed is None else {"skill": problem.skill, "seed": problem.seed}
    solution = {"question": sheet.question, "steps": steps, "ask": [step.id for step in sheet.ask]}
    remark = {"remark": sheet.remark} if sheet.remark else {}
    return {"problem": to_keys(problem.givens), **drawn, **solution, **remark}


def _json_value(sheet: Worksheet, step: Step) -> float | str:
    value = sheet.value(step)
    if not (step.answer.numeric and isinstance(value, Decimal)):
        return step.answer.show(value)
    if value == int(value):
        return int(value)
    return float(value) or 0  # a value that is too small for a float must not print as -0.0


def _as_text(problem: Problem) -> Iterator[str]:
    sheet = problem.sheet
    working = Working(sheet)
    seed = "" if problem.seed is None else f"  ({problem.skill} --seed {problem.seed})"
    yield " › ".join(problems.trail(problem.skill, problem.title)) + seed
    yield wrapped(sheet.question)
    if sheet.givens:
        yield "\nGiven"
    if isinstance(figure := sheet.figure(sheet.ask[0].scene), Network):
        yield _flowed([layer.title for layer in figure.layers])
    for _, ids in groupby(sheet.givens, key=_given_row):
        yield _flowed([f"{sheet.symbols[id]} = {sheet.givens[id]}" for id in ids])
    solution = working.solution()
    width = max(len(step.id) for step, _ in solution)
    for stage, staged in groupby(solution, key=lambda pair: pair[0].stage):
        yield f"\n{stage}"
        for step, line in staged:
            if isinstance(step.answer, Choice):
                yield from _options(step, step.answer)
            yield f"  {step.id:{width}}  {line}"
    yield "\nAnswer"
    yield _flowed([f"{sheet.name(step)} = {working.text(step, sheet.value(step))}" for step in sheet.ask])
    if sheet.remark:
        yield wrapped(sheet.remark, indent=2)


def _options(step: Step, choice: Choice) -> Iterator[str]:
    yield wrapped(step.meaning, indent=2)
    for index, option in enumerate(choice.options):
        yield wrapped(f"{choice.letters[index]}. {option}", indent=4)
        if choice.explained:
            yield wrapped(choice.reasons[index], indent=7)


def _given_row(id: str) -> str:
    """Returns a key that is the same for the givens that share a line: a sample's, or a layer's weights or biases."""
    name, _, sample = id.partition("#")
    if sample:
        return sample
    parts = name.split(".")
    return ".".join(parts[:2]) if len(parts) > 2 else ""


def _flowed(items: list[str]) -> str:
    """Joins the items with commas, and wraps the lines only between items."""
    return wrapped(", ".join(item.replace(" ", "\xa0") for item in items), indent=2).replace("\xa0", " ")
