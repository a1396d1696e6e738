"""Turns a drill's problem into an exam question: an MCQ, an MSQ or a NAT."""

from collections.abc import Collection, Sequence
from decimal import ROUND_CEILING, ROUND_DOWN, ROUND_FLOOR, ROUND_HALF_DOWN, ROUND_HALF_UP, Decimal
from itertools import product
from random import Random

from tutor import topics
from tutor.engine.answers import Choice, Witness
from tutor.engine.formula import BySign, Const, Named, Ref
from tutor.engine.numbers import ZERO, Value, decimals, places_for, same, shorten, show, unit
from tutor.engine.rework import Habit, Rework, path_to
from tutor.engine.worksheet import Step, Worksheet
from tutor.practice.exam import stems
from tutor.practice.exam.options import four_options, mistaken
from tutor.practice.exam.rules import is_asked_whole
from tutor.practice.levels import marks_for
from tutor.practice.problem import Problem
from tutor.problems.files import to_keys
from tutor.store.papers import Kind, Option, Question, Range

_WIDEST = 6  # units of the last place, between the ends of a range
_GOOD_GUESSES = tuple(map(Decimal, ("0", "1", "-1", "0.5", "-0.5", "0.25", "2", "-2", "4")))
_GUESSABLE_KEPT = 0.12  # the share of such keys that are set, so that they are possible but no better than any other
_RIGHT_IN_AN_MSQ = (1, 1, 2, 2, 2, 3, 3)
_NUDGES = tuple(map(Decimal, ("0.5", "-0.5", "0.5", "-0.5", "1", "-1")))
_SCALES = (1, 2, 2, 3, 4)
_MOST_WITNESSES = 40
# Each option must be tried on every input. So 1 mark suits a gate, and a network for three inputs suits no paper.
_VALUES_OF_A_WITNESS = {1: range(1, 4), 2: range(1, 10)}  # by the marks
_TOGETHER = 0.6  # the chance of asking for two or three values, where the first would do alone


def steps_needed(sheet: Worksheet, steps: Sequence[Step]) -> int:
    return len(set(sheet.behind(steps)) & set(sheet.asked))


def may_carry(sheet: Worksheet, kind: Kind, marks: int, never: Collection[str] = ()) -> bool:
    """A quick test of whether a problem is long or short enough for these marks."""
    wanted = _wanted(sheet, never)
    alone = [[step] for step in wanted]
    together = [[each for each in wanted if _goes_with(sheet, each, step)] for step in wanted if kind == "MCQ"]
    return kind == "MSQ" or any(marks_for(steps_needed(sheet, steps)) == marks for steps in alone + together)


def _wanted(sheet: Worksheet, never: Collection[str]) -> list[Step]:
    return [step for step in [sheet.steps[id] for id in sheet.wanted] or sheet.ask if step.id not in never]


def pose(problem: Problem, rng: Random, kind: Kind, marks: int, never: Collection[str] = ()) -> Question | None:
    """A question of this type and these marks, if the problem has one. `never` holds the ids of steps not to ask."""
    sheet, wanted = problem.sheet, _wanted(problem.sheet, never)
    if is_asked_whole(problem.skill):
        fits = (kind, marks) == ("MCQ", marks_for(steps_needed(sheet, wanted)))
        return _numerical_mcq(problem, wanted, rng) if fits else None
    for step in rng.sample(wanted, len(wanted)):
        alike = [each for each in wanted if _goes_with(sheet, each, step)]
        question = _question_about(problem, step, alike, rng, kind, marks)
        if question and question.kind == "MSQ":  # its work is in its options, and not in its steps
            question.marks = marks
        if question and (question.kind, question.marks) == (kind, marks):
            return question
    return None


def _question_about(
    problem: Problem, step: Step, alike: Sequence[Step], rng: Random, kind: Kind, marks: int
) -> Question | None:
    """Asks for this step, or for it and those like it. A costly question is made only if it has the type and marks."""
    sheet = problem.sheet
    if isinstance(step.answer, Choice):
        return _choice_question(problem, step, step.answer, rng)
    if isinstance(step.answer, Witness):
        return _witness_msq(problem, step, step.answer, rng, marks) if kind == "MSQ" else None
    if step.answer.symbolic:
        return _formula_mcq(problem, step, rng) if kind == "MCQ" else None

    def fits(steps: Sequence[Step]) -> bool:
        return marks_for(steps_needed(sheet, steps)) == marks

    alone = (
        step.answer.numeric
        and not _possible_values(sheet, step)
        and fits([step])
        and not _copies_its_given(sheet, step)
    )
    if kind == "NAT" and alone and (not _is_a_good_guess(sheet, step) or rng.random() < _GUESSABLE_KEPT):
        return _nat(problem, step)
    if kind != "MCQ":
        return None
    if 1 < len(alike) <= 3 and step is alike[0] and fits(alike) and (not alone or rng.random() < _TOGETHER):
        if all(_possible_values(sheet, each) for each in alike):
            return _outputs_mcq(problem, alike, rng)
        return _numerical_mcq(problem, alike, rng)
    return _numerical_mcq(problem, [step], rng) if alone else None


def _possible_values(sheet: Worksheet, step: Step) -> list[Decimal]:
    """Lists all that the step can be, if a sign just picks among constants and givens, as in a step unit.

    For any other step, the list is empty.
    """
    formula = step.formula
    while isinstance(formula, Named):
        formula = formula.parts[-1]
    branches = formula.parts[1:] if isinstance(formula, BySign) else ()
    if all(isinstance(each, Const) or (isinstance(each, Ref) and each.id in sheet.givens) for each in branches):
        return sorted({each.evaluate(sheet.exact.__getitem__) for each in branches})
    return []


def _copies_its_given(sheet: Worksheet, step: Step) -> bool:
    """Whether the key is the only number that its stem would give."""
    givens = {id for each in sheet.behind([step]) for id in each.formula.needs if id in sheet.givens}
    return [sheet.exact[id] for id in givens] == [sheet.exact[step.id]]


def _is_a_good_guess(sheet: Worksheet, step: Step) -> bool:
    key = sheet.exact[step.id]
    return key in _GOOD_GUESSES or any(key == sheet.exact[id] for id in sheet.givens)


def _goes_with(sheet: Worksheet, one: Step, other: Step) -> bool:
    alike = type(one.answer) is type(other.answer)
    return alike and sheet.wording(one).qualifier == sheet.wording(other).qualifier


def _question(problem: Problem, steps: Sequence[Step], kind: Kind, task: str = "") -> Question:
    sheet = problem.sheet
    task = task or stems.task_for(sheet, steps)
    marks = marks_for(steps_needed(sheet, steps))
    givens, ids = to_keys(problem.givens), [step.id for step in steps]
    return Question(problem.skill, problem.title, givens, ids, kind, marks, task, notation=stems.notation_for(problem))


def _choice_question(problem: Problem, step: Step, choice: Choice, rng: Random) -> Question | None:
    sheet = problem.sheet
    keys = choice.picked(sheet.value(step))
    order = list(range(len(choice.options)))
    if len(order) < 4:
        return None
    if not choice.explained:  # those come shuffled, and a figure may use their letters
        order = [*keys, *rng.sample([option for option in order if option not in keys], 4 - len(keys))]
        rng.shuffle(order)
    task = sheet.wording(step).name if step.id in sheet.wanted else sheet.task
    question = _question(problem, [step], "MSQ" if choice.many else "MCQ", task)
    question.options = [
        Option(
            choice.options[each],
            choice.reasons[each] if choice.explained or each not in keys else "",
            tag=choice.tags[each] if choice.tags else "",
        )
        for each in order
    ]
    question.keys = [index for index, each in enumerate(order) if each in keys]
    return question


def _witness_msq(problem: Problem, step: Step, witness: Witness, rng: Random, marks: int) -> Question | None:
    """An MSQ of values near a known right one."""
    known = problem.sheet.value(step)
    if not (isinstance(known, tuple) and len(known) in _VALUES_OF_A_WITNESS[marks]):
        return None
    works = rng.choice(_RIGHT_IN_AN_MSQ)
    right, wrong = dict[Value, str](), dict[Value, str]()  # each with its reason
    tried = set[tuple[Decimal, ...]]()
    for _ in range(_MOST_WITNESSES):  # a large design is slow to try, so no more are than need be
        if len(right) >= works and len(wrong) >= 4 - works:
            break
        nudged = _near(known, rng)
        if nudged in tried or nudged.count(ZERO) > known.count(ZERO):  # an input with no weight is too plain a fault
            continue
        tried.add(nudged)
        # Scaling a step unit changes nothing, so the size of an option says nothing of its truth.
        scale = rng.choice(_SCALES)
        values = tuple(scale * part for part in nudged)
        fault = witness.fault(values)
        if fault is None:
            right[values] = "It gives the right output for every input."
        else:
            wrong[values] = fault
    picked = [*list(right)[:works], *wrong][:4]
    if len(picked) < 4 or not right:
        return None
    rng.shuffle(picked)
    question = _question(problem, [step], "MSQ", problem.sheet.wording(step).name)
    question.options = [Option(witness.show(each), (right | wrong)[each]) for each in picked]
    question.keys = [index for index, each in enumerate(picked) if each in right]
    return question


def _near(known: tuple[Decimal, ...], rng: Random) -> tuple[Decimal, ...]:
    nudges = {at: rng.choice(_NUDGES) for at in rng.choices(range(len(known)), k=2)}
    return tuple(part + nudges.get(at, 0) for at, part in enumerate(known))


def _outputs_mcq(problem: Problem, steps: Sequence[Step], rng: Random) -> Question | None:
    """An MCQ on the outputs of step units. Each has a right and a wrong value, and each value is in two options."""
    sheet = problem.sheet
    right = [sheet.exact[step.id] for step in steps]
    others = [[value for value in _possible_values(sheet, step) if value != sheet.exact[step.id]] for step in steps]
    if not all(others):
        return None
    wrong = list(map(rng.choice, others))
    changes = [(), (0,), (1,), (0, 1)] if len(steps) == 2 else [(), (0, 1), (0, 2), (1, 2)]
    rng.shuffle(changes)
    question = _question(problem, steps, "MCQ")
    for changed in changes:
        values = [wrong[at] if at in changed else value for at, value in enumerate(right)]
        faults = [f"{sheet.wording(steps[at]).name} is {show(right[at])}, not {show(wrong[at])}" for at in changed]
        reason = f"In fact, {', and '.join(faults)}." if faults else ""
        question.options.append(Option(", ".join(map(show, values)), reason))
    question.keys = [changes.index(())]
    return question


def _formula_mcq(problem: Problem, step: Step, rng: Random) -> Question | None:
    from tutor.engine.algebra.options import formula_options

    options = formula_options(problem.sheet, step, rng)
    if len(options) < 4:
        return None
    right = options[0]
    rng.shuffle(options)
    question = _question(problem, [step], "MCQ")
    question.options = [Option(each.text, each.why) for each in options]
    question.keys = [options.index(right)]
    return question


def _numerical_mcq(problem: Problem, steps: Sequence[Step], rng: Random) -> Question | None:
    if not (found := four_options(problem.sheet, steps, rng)):
        return None
    question = _question(problem, steps, "MCQ")
    question.options, key = found
    question.keys = [key]
    question.ranked = True
    return question


def _nat(problem: Problem, step: Step) -> Question | None:
    """Returns None if no narrow range holds all honest answers and shuts out those of the taught mistakes."""
    sheet, exact = problem.sheet, problem.sheet.exact[step.id]
    taught = topics.load(problem.skill).teaches
    traps = [value for (value,), _ in mistaken(sheet, [step], taught) if isinstance(value, Decimal)]
    for places in _places_to_try(step, exact):
        accepted = _honest_range(sheet, step, places)
        shortened = (shorten(trap, places, way) for trap in traps for way in (ROUND_HALF_UP, ROUND_DOWN) if places)
        is_narrow = accepted.high - accepted.low <= _WIDEST * unit(places)
        if is_narrow and not any(map(accepted.holds, (*traps, *shortened))):
            question = _question(problem, [step], "NAT")
            question.task += f" {stems.precision(places)}"
            question.accepted = accepted
            return question
    return None


def _places_to_try(step: Step, exact: Decimal) -> Sequence[int]:
    """Returns the numbers of decimal places that a NAT could ask for, fewest first."""
    if not step.answer.continuous or stems.is_always_whole(step):
        return [0]
    fewest = max(2, places_for(exact, 2))
    if decimals(exact) <= 3:  # a short answer is asked for in full
        fewest = max(fewest, decimals(exact))
    return range(fewest, 5)


def _honest_range(sheet: Worksheet, step: Step, places: int) -> Range:
    """Returns the range of answers that honest working gives, if it keeps `places` decimals or more.

    The working may be rounded or truncated, between steps or inside them. With two more decimals it errs by a hundredth
    as much, so that falls inside the range without being tried.
    """
    exact, path, fewest = sheet.exact[step.id], path_to(sheet, [step]), max(places, 2)
    roughest = Rework(sheet, path, habit=Habit(fewest, ROUND_DOWN, inside=True))
    loses_nothing = all(roughest.get(each.id) == sheet.exact.get(each.id) for each in path)
    ways = product((fewest, fewest + 1), (ROUND_HALF_UP, ROUND_HALF_DOWN, ROUND_DOWN), (False, True))
    if loses_nothing:  # finer working can't lose anything either
        ways = product([fewest], [ROUND_HALF_UP], [True])
    results = (Rework(sheet, path, habit=Habit(*way)).number(step) for way in ways)
    values = [exact, *(value for value in results if value is not None)]
    rounded = shorten(exact, places)
    if all(same(value, rounded) for value in values):
        return Range(rounded, rounded, places)
    low = shorten(min(values), places, ROUND_FLOOR)
    high = shorten(max(values), places, ROUND_CEILING)
    return Range(min(low, rounded - unit(places)), max(high, rounded + unit(places)), places)
