"""A mock paper in the exam's layout, and its key."""

from collections.abc import Iterator
from datetime import datetime

from tutor.practice.codes import making
from tutor.practice.exam import scoring
from tutor.practice.exam.explanations import reasons
from tutor.practice.exam.setter import Plan, set_paper
from tutor.practice.exam.stems import Stem
from tutor.printing import figures
from tutor.printing.document import Blank, Block, Item, Lines, Paragraph, Part, Room, Table
from tutor.printing.figures.givens import Givens
from tutor.printing.prose import prose
from tutor.printing.questions import ROOM, name_width, options_block, other_givens
from tutor.printing.solutions import explained, worked_row
from tutor.printing.worksheet import key_part
from tutor.shapes.bare import bare
from tutor.store.papers import LETTERS, Paper, Question
from tutor.words import counted

_HOW_TO_CHECK = (
    "To have it marked, open nn-tutor, press /, and type the code of any question. "
    "The whole paper opens, and you enter your answers and submit it."
)


def mock_paper(title: str, plan: Plan, seed: int, now: datetime) -> tuple[Part, Part]:
    """The paper that `nn-tutor exam` sets with this seed, and its key."""
    paper = set_paper(plan, seed, now)
    codes = making.codes_on_a_paper(plan, seed, paper.questions)
    questions, solutions = [], []
    for number, (question, code) in enumerate(zip(paper.questions, codes, strict=True), 1):
        stem = Stem(question)
        questions.append(Item(f"Q.{number}", "", list(_question(question, stem)), scoring.terms(question), code))
        solutions.append(Item(f"Q.{number}", question.title, list(_solution(question, stem)), code=code))
    name = "Mock paper" if plan.fixed else making.paper_name(paper.questions)
    key = key_part(title, solutions)
    key.about, key.opening = f"{name} · Key and worked solutions", [_key_table(paper)]
    return Part(title, name, questions, _instructions(paper)), key


def _instructions(paper: Paper) -> list[Block]:
    size = f"{counted(len(paper.questions), 'question')}, for {counted(paper.marks, 'mark')} in all"
    minutes = counted(max(round(paper.seconds / 60), 1), "minute")
    sentences = [
        f"There {'are' if paper.questions[1:] else 'is'} {size}. Allow {minutes}.",
        "An MCQ has one right option, and an MSQ has one or more. For a NAT, write a number.",
        scoring.RULES,
        _HOW_TO_CHECK,
    ]
    return [Lines([((), prose(sentence)) for sentence in sentences], "bullets")]


def _question(question: Question, stem: Stem) -> Iterator[Block]:
    sheet = stem.on_paper()
    givens = Givens(sheet)
    if question.credit:
        yield Paragraph(prose(question.credit), quiet=True)
    if stem.words:
        yield Paragraph(prose(stem.words))
    yield from figures.draw(bare(sheet.figure(0), sheet.givens), givens)
    yield from other_givens(sheet, stem.steps, givens)
    yield Paragraph(prose(stem.task))
    if question.options:
        yield options_block(LETTERS, stem.options)
    if any(step.answer.shows_working for step in stem.steps):
        yield Room(ROOM * question.marks / 2)
    yield Blank((), is_final=True)


def _solution(question: Question, stem: Stem) -> Iterator[Block]:
    yield Paragraph((scoring.key_of(question),), "Key")
    if solution := stem.solution(stacked=True):
        yield Lines([worked_row(step, line) for step, line in solution], name_width=name_width(stem.steps))
        if key := stem.key_to_the_solution():
            yield Paragraph(prose(key), quiet=True)
    if any(why := reasons(question)):
        yield explained(LETTERS, stem.options, list(map(stem.respell, why)), set(question.keys))


def _key_table(paper: Paper) -> Table:
    """In two halves, side by side."""
    rows = [[str(at), each.kind, str(each.marks), scoring.key_of(each)] for at, each in enumerate(paper.questions, 1)]
    half, headings = (len(rows) + 1) // 2, ["Question", "Type", "Marks", "Key or range"]
    beside = [*rows[half:], [""] * len(headings)]
    return Table(
        [(text,) for text in [*headings, " ", *headings]],
        [[(text,) for text in [*left, " ", *right]] for left, right in zip(rows[:half], beside, strict=False)],
    )
