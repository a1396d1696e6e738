"""Papers for tests, and their right answers as read from the worked solutions."""

import math
from datetime import UTC, datetime
from decimal import Decimal
from random import Random

from tests.support.formulas import trees
from tests.support.formulas.models import MODELS
from tutor.engine.answers import Choice, Witness
from tutor.engine.several import read_several
from tutor.engine.working import Working
from tutor.practice.exam.setter import Plan, set_paper
from tutor.practice.exam.stems import Stem
from tutor.practice.problem import restore

NOON = datetime(2027, 1, 10, 12, tzinfo=UTC)


def paper_for(seed, **plan):
    return set_paper(Plan(**plan), seed, NOON)


def sheet_of(question):
    return restore(question.skill, question.title, question.givens).sheet


def solved(question):
    """A NAT's text, or the positions of the right options. It does not look at the question's key."""
    sheet = sheet_of(question)
    steps = [sheet.steps[id] for id in question.steps]
    answer, values = steps[0].answer, [sheet.value(step) for step in steps]
    if question.kind == "NAT":
        shown = Decimal(Working(sheet).text(steps[0], values[0]).replace("−", "-"))
        return f"{shown:.{question.accepted.places}f}"

    def is_right(text):
        if isinstance(answer, Choice):
            return answer.options.index(text) in answer.picked(values[0])
        if isinstance(answer, Witness):
            return answer.fault(answer.read(text)) is None
        if answer.symbolic:
            return formula_is_right(question.givens, steps[0].id, text)
        flat = [part for value in values for part in (value if isinstance(value, tuple) else [value])]
        readings = read_several(text.replace("(", "").replace(")", ""))
        return all(reading.rounds(value) for reading, value in zip(readings, flat, strict=True))

    return [place for place, option in enumerate(question.options) if is_right(option.text)]


def formula_is_right(keys, step, text):
    model = MODELS[keys["kind"]](keys)
    points = [point for point in model.points(Random(0), 20) if not model.is_at_a_corner(point)]
    pairs = ((trees.value(trees.read(text), point), model.truth(step, point)) for point in points)
    return all(math.isclose(*pair, rel_tol=1e-4, abs_tol=1e-6) for pair in pairs)


def keys_for(question):
    answer = solved(question)
    return answer if question.kind == "NAT" else "".join("abcd"[place] for place in answer)


def whole_stem(question):
    return Stem(question).standing_alone()
