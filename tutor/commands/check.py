"""`nn-tutor check`: marks a page of working."""

from argparse import Namespace

from tutor.commands.output import print_json, print_lines, wrapped
from tutor.engine.marking import Mark, Marker
from tutor.engine.tolerance import Verdict
from tutor.engine.worksheet import Step, Worksheet
from tutor.errors import InputError, printable, quoted
from tutor.practice import problem as problems


def run(args: Namespace) -> int:
    source = problems.source_named(args.what)
    if source and args.seed is None:
        raise InputError(f"{source} has endless problems: say which with --seed N, as drill and solve show it")
    sheet = (problems.draw(source, args.seed) if source else problems.load(args.what)).sheet
    typed, marker = _by_step(sheet, args.values), Marker(sheet)
    marks = {step: marker.enter(step, typed[step]) for step in sheet.steps.values() if step in typed}
    if args.json:
        print_json({"marks": [_as_data(step, mark) for step, mark in marks.items()]})
    else:
        print_lines(_as_text(step, typed[step], mark) for step, mark in marks.items())
    return int(any(mark.verdict is not Verdict.RIGHT for mark in marks.values()))


def _by_step(sheet: Worksheet, pairs: list[str]) -> dict[Step, str]:
    typed: dict[Step, str] = {}
    for pair in pairs:
        id, equals, value = pair.partition("=")
        if not equals:
            raise InputError(f"expected ID=VALUE with no spaces round the =, not {quoted(pair)}")
        step = sheet.find(id)
        if step in typed:
            raise InputError(f"{step.id} is given twice")
        typed[step] = value
    return typed


def _as_data(step: Step, mark: Mark) -> dict[str, object]:
    causes = [
        {"mistake": finding.mistake.id, "steps": [made_at.id for made_at, _ in finding.suspect.made]}
        for finding in mark.findings
    ]
    return {
        "id": step.id,
        "verdict": mark.verdict,
        "mistakes": mark.mistakes,
        "message": mark.message,
        "causes": causes,
    }


def _as_text(step: Step, typed: str, mark: Mark) -> str:
    line = f"{mark.verdict.glyph} {mark.verdict:10} {step.id}  {step.symbol} = {printable(typed)[:60]}"
    return line if mark.verdict is Verdict.RIGHT else f"{line}\n{wrapped(mark.message, indent=4)}"
