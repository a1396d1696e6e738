"""Judges a number that a learner types. Nothing is scored, so it only has to be fair and to say something useful."""

import re
from decimal import Decimal
from typing import NamedTuple

from tutor import texts
from tutor.engine.marking import Marker
from tutor.engine.notation import in_numbers
from tutor.engine.numbers import decimals, read_back, same, show
from tutor.engine.reading import Reading, read_number
from tutor.engine.verdicts import Verdict
from tutor.errors import InputError
from tutor.practice.lessons.pages import Predict, Work
from tutor.practice.lessons.values import PLACES, Values

_CLOSE = Decimal("0.02")  # of the value; the numbers that it is worked from are rounded on the page
_SHORT = 2  # decimals; such a value can be typed in full
_NOT_BY_HAND = re.compile(r"\b(slope|at)\(|[<>].*[<>]")  # the engine expands these as no learner would


class Reply(NamedTuple):
    verdict: Verdict
    text: str = ""


def judge(task: Predict | Work, values: Values, typed: str) -> Reply:
    reply = _predicted(task, values, typed) if isinstance(task, Predict) else _marked_as_a_step(task, values, typed)
    if reply.verdict in (Verdict.WRONG, Verdict.IMPRECISE):
        for wrong in task.wrong:
            if _means(read_number(typed), values.of(wrong.value)):
                return Reply(Verdict.WRONG, values.fill(wrong.reply))
    return reply


def worked(task: Predict, values: Values) -> str:
    """Returns the answer with its numbers put in. Where that would show no working, the hint leads to the answer."""
    expression = str(values.page.values.get(task.answer, task.answer))
    right = values.of(task.answer)
    answer = show(right, PLACES)
    numbers = in_numbers(values.formulas.parse(expression), values.__getitem__, lambda name: show(values[name], PLACES))
    if _NOT_BY_HAND.search(expression) or numbers in (answer, task.symbol):
        return f"{values.fill(task.hint)} {task.symbol} = {answer}"
    if f"{numbers} = " in values.fill(task.then):  # the page's next words give the working
        return f"{task.symbol} = {answer}"
    return f"{task.symbol} = {numbers} {'=' if same(read_back(answer), right) else '≈'} {answer}"


def _marked_as_a_step(task: Work, values: Values, typed: str) -> Reply:
    """Marks a step of the page's problem.

    Where a drill would ask a question to confirm a cause, this just gives its cure.
    """
    mark = Marker(values.sheet).mark(values.sheet.find(task.step), typed)
    if mark.verdict is not Verdict.WRONG or mark.sure or not (mark.explained and mark.findings):
        return Reply(mark.verdict, mark.message)
    likeliest = mark.findings[0].mistake
    return Reply(mark.verdict, f"Not quite. {texts.cure(likeliest.id, likeliest.case)}")


def _predicted(task: Predict, values: Values, typed: str) -> Reply:
    try:
        reading = read_number(typed)
    except InputError as error:
        return Reply(Verdict.UNREADABLE, str(error))
    right = values.of(task.answer)
    if _means(reading, right) or abs(reading.value - right) <= Decimal(str(task.within)):
        return Reply(Verdict.RIGHT)
    if reading.value and reading.places and reading.rounds(right):
        return Reply(Verdict.IMPRECISE, "That is close. Give one or two more digits.")
    if _means(reading, -right):
        return Reply(Verdict.WRONG, "The size is right, but look at the sign again.")
    return Reply(Verdict.WRONG, f"That is too {'high' if reading.value > right else 'low'}. {values.fill(task.hint)}")


def _means(reading: Reading, value: Decimal) -> bool:
    if same(reading.value, value):
        return True
    if decimals(value) <= _SHORT and decimals(reading.value) <= _SHORT:  # 135 is not 136
        return False
    is_shortened = reading.figures >= 2 and reading.places > 0 and (reading.rounds(value) or reading.truncates(value))
    return is_shortened or abs(reading.value - value) <= _CLOSE * abs(value)
