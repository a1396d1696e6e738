"""Marks a typed formula, follows through from earlier ones, and says what is wrong with it."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from decimal import Decimal
from itertools import islice
from typing import NamedTuple

from tutor import texts
from tutor.engine.algebra.answer import Expression, Symbolic, symbolic
from tutor.engine.algebra.differences import Differences
from tutor.engine.algebra.functions import step as step_function
from tutor.engine.algebra.plain_form import with_more_brackets
from tutor.engine.algebra.points import Point, agree, value_at
from tutor.engine.algebra.space import Sampled
from tutor.engine.algebra.tidying import tidied
from tutor.engine.feedback import not_right
from tutor.engine.findings import Finding
from tutor.engine.formula import Const, Formula, Named, Ref
from tutor.engine.numbers import ZERO, Value, places_written, read_back, show, unit
from tutor.engine.rework import Rework
from tutor.engine.suspects import Suspect
from tutor.engine.trees import nodes, rewritten, substitute
from tutor.engine.verdicts import Verdict
from tutor.engine.worksheet import Mistake, Step, Worksheet
from tutor.errors import InputError
from tutor.words import listed

_CARRIED = "Your method is right, but it uses an earlier formula that is wrong."
_SHORTENED_BY = Decimal("0.95")  # of its last place, at most: 0.66 may stand for 2/3, but 0.51 not for 1/2
_MOST_QUOTED = 5  # names, in a point that is given as an example
_MOST_EXAMPLES = 24  # that are tried
_REPRODUCED = Decimal("0.002")  # of its size: how nearly the quoted values must give an example's result


class Judgement(NamedTuple):
    verdict: Verdict
    message: str
    value: Value
    findings: Sequence[Finding] = ()


class Mistaken(NamedTuple):
    """What a step's formula becomes if a known mistake is made there, or at a step behind it."""

    formula: Formula
    made_at: Step
    mistake: Mistake


def worked(sheet: Worksheet, step: Step, written: Mapping[str, Formula], rule: Formula | None = None) -> Formula:
    """Returns the step's rule, or another `rule`, with the formulas that are `written` for earlier steps put in."""
    rule = rule or symbolic(step).rule
    earlier = (sheet.steps[id] for id in rule.needs if id in sheet.steps and id not in _answer(step).space.names)
    return substitute(rule, {each.id: written.get(each.id) or worked(sheet, each, written) for each in earlier})


def mistaken(sheet: Worksheet, step: Step, written: Mapping[str, Formula]) -> Iterator[Mistaken]:
    """Yields the result of each known mistake at this step, and then at the steps behind it that are not `written`."""
    for made_at in sheet.behind([step], stop_at=written):
        for mistake in made_at.mistakes:
            formula = worked(sheet, made_at, written, symbolic(mistake).rule)
            if made_at is not step:
                formula = worked(sheet, step, {**written, made_at.id: formula})
            yield Mistaken(formula, made_at, mistake)


def mark_formula(sheet: Worksheet, step: Step, typed: str, earlier: Mapping[str, Value], *, explain: bool) -> Judgement:
    """Marks a typed formula. `earlier` has those typed for other steps, right or not. Raises InputError."""
    return _Marking(sheet, step, typed, earlier).mark(explain=explain)


def _answer(step: Step) -> Expression:
    assert isinstance(step.answer, Expression)
    return step.answer


def _reach(value: Decimal, moved: Sequence[Sequence[Formula]], point: Point) -> tuple[Decimal, Decimal]:
    """Returns the least and the most that a value can become if each decimal moves.

    At a jump it can move only one way.
    """
    least = most = value
    for formulas in moved:
        others = (value_at(formula, point) for formula in formulas)
        changes = [ZERO, *(other - value for other in others if other is not None)]
        least, most = least + min(changes), most + max(changes)
    return least, most


def _as_a_reader_finds(formula: Formula, point: Point) -> str:
    """Writes the formula's value at a point.

    Returns an empty text if the point's values, rounded as they are quoted, give another value, as they may at a kink.
    """
    quoted = {id: read_back(show(value)) for id, value in point.items()}
    exact, found = value_at(formula, point), value_at(formula, quoted)
    if exact is None or found is None or abs(exact - found) > _REPRODUCED * abs(exact):
        return ""
    return show(exact)


class _Marking:
    def __init__(self, sheet: Worksheet, step: Step, typed: str, earlier: Mapping[str, Value]) -> None:
        self.sheet, self.step, self.answer = sheet, step, _answer(step)
        self.space, self.right = self.answer.space, symbolic(step).formula
        self.text, self.typed = typed, self.answer.parse(typed)
        self.value = self.space.sample(self.typed)
        self.written = {id: each.formula for id, each in earlier.items() if isinstance(each, Sampled) and id != step.id}

    def mark(self, *, explain: bool) -> Judgement:
        if self.value.text == symbolic(self.step).text or self._is_equivalent_to(self.right):
            return Judgement(Verdict.RIGHT, "Right.", self.value)
        if all(value_at(self.typed, point) is None for point in self.space.points):
            raise InputError("That has no value: it divides by 0, grows too large, or takes a log that doesn't exist.")
        if doubt := self._doubt_about_decimals() or self._doubt_about_a_gap():
            return Judgement(Verdict.IMPRECISE, doubt, self.value)
        if self.written and self._is_equivalent_to(worked(self.sheet, self.step, self.written)):
            return Judgement(Verdict.CARRIED, _CARRIED, self.value)
        if self._lacks_only_brackets():
            raise InputError(f"I read that as {self.value.text}. If that is not what you mean, add brackets.")
        said, findings = self._what_is_wrong() if explain else ("", [])
        message = f"{not_right(self.value.text)} {said}".strip()
        return Judgement(Verdict.WRONG, message, self.value, findings)

    def _is_equivalent_to(self, wanted: Formula) -> bool:
        """Whether the typed formula equals this one. Books differ on step(0), so either rule for it is accepted."""

        def other_rule(node: Formula) -> Formula | None:
            return step_function(node.argument, 0) if isinstance(node, Named) and node.name == "step" else None

        readings = dict.fromkeys((self.typed, rewritten(self.typed, other_rule)))
        return any(self.space.same(reading, wanted) for reading in readings)

    def _lacks_only_brackets(self) -> bool:
        """Whether more brackets would make it right. Typing x^1/2 for a root is no mistake in the mathematics."""
        for text in with_more_brackets(self.text):
            with suppress(InputError):
                if self.space.same(self.answer.parse(text), self.right):
                    return True
        return False

    def _doubt_about_a_gap(self) -> str:
        """Returns a message if the formula is right wherever it has a value.

        For example, e^(2 ln x) is x² only for x > 0.
        """
        if self.space.counterexample(self.typed, self.right, gaps=False):
            return ""
        point = self.space.counterexample(self.typed, self.right)
        assert point
        where = self._quoted(point) or "some values"
        return (
            f"That agrees wherever it has a value, but it has none for {where}. Write it in a form that always holds."
        )

    def _doubt_about_decimals(self) -> str:
        """Returns a message if the formula would be right if its decimals, such as 0.333, had all their digits."""
        constants = (node for node in nodes(self.typed) if isinstance(node, Const))
        decimals = {node.value: node for node in constants if "." in node.text and node.value.as_tuple().digits[1:]}
        if not decimals:
            return ""
        moved = [self._with_one_moved(value) for value in decimals]
        compared = 0
        for point in self.space.points_for(self.typed, self.right):
            value, right = value_at(self.typed, point), value_at(self.right, point)
            if value is not None and right is not None:
                least, most = _reach(value, moved, point)
                if not (least <= right <= most or agree(value, right)):
                    return ""
                compared += 1
        if not compared:
            return ""
        texts = listed([node.text for node in decimals.values()])
        return f"That is close, but a formula must be exact. If {texts} came from rounding, use a form such as 1/3."

    def _with_one_moved(self, value: Decimal) -> list[Formula]:
        """Returns two copies of the formula, with the least and the most that this decimal may stand for."""

        def replaced(new: Formula) -> Formula:
            return rewritten(self.typed, lambda node: new if isinstance(node, Const) and node.value == value else None)

        lost = _SHORTENED_BY * unit(places_written(value))
        return [replaced(Const(value - lost)), replaced(Const(value + lost))]

    def _what_is_wrong(self) -> tuple[str, list[Finding]]:
        by_place: dict[tuple[str, Step], Mistaken] = {}  # a mistake may fit in two of its forms
        for each in mistaken(self.sheet, self.step, self.written):
            if self._is_equivalent_to(each.formula):
                by_place.setdefault((each.mistake.id, each.made_at), each)
        fitting = list(by_place.values())
        difference = Differences(self.space, self.right, self.answer.pieces).of(self.typed)
        said = f"Your formula {difference.said}." if difference else ""
        is_located = all(id in self.written for id in self.step.formula.needs)
        if fitting:
            is_sure = len(fitting) == 1
            findings = [self._finding(each.made_at, each.mistake, sure=is_sure) for each in fitting]
            return (
                f"{said} {self._about_known_mistakes(fitting, is_sure=is_sure, is_said=bool(said))}".strip(),
                findings,
            )
        if difference and difference.slip:
            slip = Mistake(difference.slip, Symbolic(self.space, difference.formula, difference.formula))
            return said, [self._finding(self.step, slip, sure=is_located)]
        return said or self._example(), []

    def _finding(self, made_at: Step, mistake: Mistake, *, sure: bool) -> Finding:
        return Finding([Suspect([(made_at, mistake)])], Rework(self.sheet, []), sure=sure)

    def _about_known_mistakes(self, fitting: list[Mistaken], *, is_sure: bool, is_said: bool) -> str:
        """Says which known mistakes fit. `is_said` means that the message already tells what the formula lacks."""
        _, made_at, mistake = fitting[0]
        text, cure = texts.mistakes()[mistake.id], texts.cure(mistake.id, mistake.case)
        if not is_sure:
            names = list(dict.fromkeys(f"“{texts.mistake_name(each.mistake.id)}”" for each in fitting))
            return f"One possible cause is {' or '.join(names[:2])}. {'' if names[1:] else cure}"
        if made_at is not self.step:  # that step was not seen, so this is not put as a fact about it
            return f"It is what a mistake at {made_at.symbol} would give: {text.name}. {cure}"
        if is_said:
            return cure
        facts = {
            name: each if isinstance(each, str) else self.space.write(tidied(each))
            for name, each in mistake.facts.items()
        }
        says = text.says_without_working(mistake.case)  # the formula is quoted already
        return f"{says.format(value='It', working=symbolic(mistake).text, **facts)} {cure}"

    def _example(self) -> str:
        """Gives values for which the formula fails, for when there is nothing else to say."""
        for point in islice(self.space.counterexamples(self.typed, self.right, gaps=False), _MOST_EXAMPLES):
            value, right = (_as_a_reader_finds(formula, point) for formula in (self.typed, self.right))
            if (where := self._quoted(point)) and value and right and value != right:
                return f"For {where}, it gives {value}, but {self.step.symbol} is {right}."
        return ""

    def _quoted(self, point: Point) -> str:
        """Writes the values of the names that the two formulas use, unless there are too many to read."""
        used: list[Ref] = [
            name.ref for id, name in self.space.names.items() if id in (*self.typed.needs, *self.right.needs)
        ]
        if not 0 < len(used) <= _MOST_QUOTED:
            return ""
        return listed([f"{ref.symbol} = {show(point[ref.id])}" for ref in used])
