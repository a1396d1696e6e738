"""A problem as it stands on a worksheet: its words, its figure, and a line and a box for each value."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby

from tutor.engine.answers import Choice
from tutor.engine.figures import Plot
from tutor.engine.working import rounding_advice
from tutor.engine.worksheet import Step, Worksheet
from tutor.errors import InputError, quoted
from tutor.practice.levels import level_on_paper
from tutor.practice.problem import Problem
from tutor.printing import figures
from tutor.printing.document import Blank, Block, Group, Option, Options, Paragraph, Prose, Room, Stage
from tutor.printing.figures.givens import Givens
from tutor.printing.figures.sizes import PAGE_WIDTH, text_width
from tutor.printing.prose import prose

MOST_STEPS, MOST_GIVENS = 1000, 2500  # in one problem
_USUAL_NAME = 66  # points
ROOM = 64  # points, for working that has no lines of its own


def check_size(problem: Problem) -> None:
    if len(problem.sheet.covered) > MOST_STEPS or len(problem.sheet.givens) > MOST_GIVENS:
        limit = f"{MOST_STEPS:,} steps and {MOST_GIVENS:,} given values"
        raise InputError(f"{quoted(problem.title)} is too large to print: the limit is {limit}.")


def question_blocks(sheet: Worksheet) -> list[Block]:
    givens = Givens(sheet)
    figure = sheet.figure(sheet.covered[0].scene)
    if isinstance(figure, Plot) and figure.trails:  # the answer could be read off them, so the key has them
        figure = figure._replace(trails=(), title="")
    drawn = figures.draw(figure, givens)
    advice = rounding_advice(sheet)
    words = f"{sheet.question} {advice.capitalize()}." if advice else sheet.question
    return [Paragraph(prose(words)), *drawn, *other_givens(sheet, sheet.covered, givens), *_blanks(sheet)]


def other_givens(sheet: Worksheet, steps: Sequence[Step], givens: Givens) -> list[Paragraph]:
    """Those that the steps need, and that neither the words nor the figure has shown."""
    missing = {id for step in steps for id in step.formula.needs} - sheet.stated - givens.drawn
    values = [f"{sheet.symbols[id]} = {text}" for id, text in sheet.givens.items() if id in missing]
    return [Paragraph(prose(f"{', '.join(values)}."), lead="Given")] if values else []


def options_block(letters: str, options: Sequence[str]) -> Options:
    """Short options stand side by side."""
    widest = 1.15 * max(map(text_width, options)) + 40
    columns = next((count for count in (4, 2) if count * widest <= PAGE_WIDTH), 1)
    return Options(
        [Option(letter, option_words(text)) for letter, text in zip(letters, options, strict=False)], columns
    )


def option_words(text: str) -> Prose:
    is_a_sentence = text.endswith(".")
    return prose(text, fractions=not is_a_sentence)


def name_width(steps: Iterable[Step]) -> float:
    """The points that their symbols need, so that their equals signs line up."""
    parts = (part for step in steps for part in step.symbol.split("/∂"))  # those of a fraction are stacked
    return min(max([_USUAL_NAME, *(1.15 * text_width(part) + 6 for part in parts)]), PAGE_WIDTH / 2)


def boxed_steps(sheet: Worksheet) -> list[Step]:
    """A row of weights has all its boxes even if the app would fill some in, or the gaps would show what changes."""
    if level_on_paper(sheet) == "answer":
        return sheet.ask
    asked = set(sheet.asked)
    return [step for step in sheet.covered if step in asked or (step.quiet and step.group)]


def _blanks(sheet: Worksheet) -> Iterator[Block]:
    steps, final = boxed_steps(sheet), set(sheet.ask)
    width = name_width(steps)
    has_stages = len({step.stage for step in steps}) > 1
    if len(sheet.asked) > len(steps):
        yield Room(5 * ROOM)
    for stage, staged in groupby(steps, key=lambda step: step.stage):
        heading = [Stage(prose(stage))] if has_stages else []
        for step in staged:
            yield Group([*heading, *_blank(step, width, is_final=step in final, is_alone=len(steps) == 1)])
            heading = []


def _blank(step: Step, width: float, *, is_final: bool, is_alone: bool) -> Iterator[Block]:
    name = prose(step.symbol, fractions=True)
    if isinstance(choice := step.answer, Choice):
        yield Paragraph(prose(step.meaning), quiet=is_alone)
        yield options_block(choice.letters, choice.options)
        yield Blank(name, is_final=is_final)
        return
    if is_alone:
        yield Room(ROOM)
    yield Blank(name, prose(step.meaning), is_final, is_wide=not step.answer.numeric, name_width=width)
