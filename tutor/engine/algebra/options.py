"""The options of a multiple-choice question that asks for a formula."""

from random import Random
from typing import NamedTuple

from tutor import texts
from tutor.engine.algebra.answer import Expression, symbolic
from tutor.engine.algebra.differences import Differences
from tutor.engine.algebra.marking import mistaken
from tutor.engine.algebra.points import value_at
from tutor.engine.algebra.tidying import negated, tidied
from tutor.engine.formula import Formula
from tutor.engine.worksheet import Step, Worksheet

_LONGEST = 1.6  # times the length of the right formula, beyond a few characters; a longer one is no temptation
_FEW_CHARACTERS = 8
_OPTIONS = 4
_ROUND_THE_KEY = 0.25  # the share of questions whose wrong options are each one mistake away from the right one


class FormulaOption(NamedTuple):
    text: str
    why: str = ""  # why it is wrong; empty for the right one


def formula_options(sheet: Worksheet, step: Step, rng: Random) -> list[FormulaOption]:
    """Returns the right formula, and then up to three wrong ones. No two are equivalent."""
    answer, right = step.answer, symbolic(step)
    assert isinstance(answer, Expression)
    space = answer.space
    formulas = [right.formula]
    options = [FormulaOption(right.text)]

    def add(formula: Formula, why: str) -> bool:
        text = space.write(formula)
        if len(options) == _OPTIONS or len(text) > _LONGEST * len(right.text) + _FEW_CHARACTERS:
            return False
        is_in_its_names = formula.needs and set(formula.needs) <= answer.allowed.keys()
        if not is_in_its_names or any(value_at(formula, point) is None for point in space.points):
            return False
        if any(space.same(formula, other) for other in formulas):
            return False
        formulas.append(formula)
        options.append(FormulaOption(text, why))
        return True

    known = [
        (tidied(each.formula), f"It is what you get from the mistake “{texts.mistake_name(each.mistake.id)}”.")
        for each in mistaken(sheet, step, {})
    ]
    edits = [(tidied(each.formula), f"It {each.said}.") for each in Differences(space, right.formula, ()).edits()]
    for wrong in (known, edits):
        rng.shuffle(wrong)
    opposite = (negated(right.formula), "It has the wrong sign.")
    # If each option were one mistake away from the right one, the one most like the others would be the answer.
    # So most questions have two formulas, each with both signs.
    if rng.random() >= _ROUND_THE_KEY:
        add(*opposite)
        for formula, why in known + edits:
            if add(formula, why):
                add(negated(formula), f"{why.removesuffix('.')}, with the sign reversed too.")
    for formula, why in (*known, opposite, *edits):
        add(formula, why)
    return options
