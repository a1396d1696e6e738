"""A problem's answer and its worked solution, for the key."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby

from tutor.engine.answers import Choice, Witness
from tutor.engine.figures import Matrices, Plot
from tutor.engine.notation import CLOSE, OPEN
from tutor.engine.working import Line, Working
from tutor.engine.worksheet import Step, Worksheet
from tutor.printing import figures
from tutor.printing.document import Block, Lines, Maths, Option, Options, Paragraph, Prose, Stage
from tutor.printing.figures.givens import Givens
from tutor.printing.prose import formula, prose
from tutor.printing.questions import name_width, option_words

_LONGEST_RULE = 44  # characters; a longer formula in symbols is harder to read than its numbers


def solution_blocks(sheet: Worksheet) -> Iterator[Block]:
    working = Working(sheet, stacked=True)
    yield Paragraph(_answers(sheet, working), "Answer")
    if not sheet.remark and any(isinstance(step.answer, Witness) and sheet.value(step) for step in sheet.ask):
        yield Paragraph(prose("Other values may work too. The app can check yours."), quiet=True)
    solution = working.solution() if len(sheet.covered) > 1 or sheet.ask[0].answer.shows_working else []
    has_stages = len({step.stage for step, _ in solution}) > 1
    width = name_width(step for step, _ in solution)
    for stage, staged in groupby(solution, key=lambda pair: pair[0].stage):
        yield from [Stage(prose(stage))] * has_stages
        yield Lines([_row(working, step, line) for step, line in staged], name_width=width)
    for step in sheet.covered:
        if isinstance(choice := step.answer, Choice) and choice.explained:
            yield explained(choice.letters, choice.options, choice.reasons, choice.picked(sheet.value(step)))
    yield from _completed_figure(sheet, working)
    if sheet.remark:
        yield Paragraph(prose(sheet.remark))


def worked_row(step: Step, line: Line, rule: str = "") -> tuple[Prose, Prose]:
    """`rule` is the formula in symbols, which goes before its numbers."""
    name = prose(line.symbol, fractions=True)
    if isinstance(step.answer, Choice):
        return name, prose(f"is option {line.value}")
    return name, formula("".join(f"= {each} " for each in (rule, line.numbers) if each) + f"{line.sign} {line.value}")


def explained(letters: str, options: Sequence[str], reasons: Sequence[str], right: set[int]) -> Options:
    rows = enumerate(zip(letters, options, reasons, strict=False))
    return Options([Option(letter, option_words(text), prose(why), at in right) for at, (letter, text, why) in rows])


def _answers(sheet: Worksheet, working: Working) -> Prose:
    pieces: list[str | Maths] = []
    for step in sheet.ask:
        name, value = sheet.name(step), working.text(step, sheet.value(step))
        if step.answer.symbolic:
            words = (*prose(name, fractions=True), " ", *formula(f"= {step.answer.stacked(sheet.value(step))}"))
        elif isinstance(step.answer, Choice) and len(sheet.ask) == 1:
            words = prose(value)
        else:
            words = prose(f"{name} = {value}")
        pieces += [";  ", *words]
    return tuple(pieces[1:])


def _row(working: Working, step: Step, line: Line) -> tuple[Prose, Prose]:
    rule = working.symbols(step) if line.numbers and not step.clues and step.answer.numeric else ""
    names_its_number = re.search(r"\(−?[\d.]+\)", step.symbol)  # as σ(2) does, which leaves no z to speak of
    repeats = rule == line.numbers or re.sub(f"[{OPEN}{CLOSE}]", "", rule) == step.symbol
    adds_something = len(rule) <= _LONGEST_RULE and not (repeats or names_its_number)
    return worked_row(step, line, rule if adds_something else "")


def _completed_figure(sheet: Worksheet, working: Working) -> list[Block]:
    """What the question's figure held back: the paths of a descent, or the entries of its matrices."""
    figure = sheet.figure(sheet.ask[0].scene)
    if isinstance(figure, Plot) and figure.trails:
        return figures.draw(figure, Givens(sheet))
    if not isinstance(figure, Matrices):
        return []
    values = {step.id: working.text(step, sheet.value(step)) for step in sheet.covered}
    matrices = (matrix for group in figure.groups for matrix in group)
    found = tuple(matrix for matrix in matrices if all(id in values for row in matrix.rows for id in row))
    return figures.draw(Matrices((found,)), Givens(sheet, values))
