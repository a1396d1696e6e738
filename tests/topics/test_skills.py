"""Every skill, over many seeds. A skill's problems are drawn once, and its tests share them."""

from collections import Counter
from itertools import islice, pairwise
from math import ceil

import msgspec
import pytest

from tests.support.formulas.trial import FORMULA_SKILLS, wrongly_shown
from tests.support.networks import PAPER_SKILLS
from tests.support.paper import Learner
from tests.support.sheets import SKILLS, last_mark
from tests.support.worked import BY_KIND
from tutor.engine.marking import Marker
from tutor.engine.rework import Rework
from tutor.engine.working import Working
from tutor.practice.drill import Drill
from tutor.practice.problem import draw
from tutor.problems.files import KINDS, from_keys, restore, to_keys

SEEDS = 40
DIAGNOSED = 24  # of those, since naming a mistake takes far longer than drawing a problem
# An active ReLU hides a dropped slope in about half of these problems, so a small sample is too uneven.
LARGER_SAMPLES = {"backprop.chain": 60, "backprop.notation": 60}
FEW = ("separability.gate", "separability.xor")
DESIGNS = ("separability.gate", "separability.design")  # they have many right answers, and tests of their own
SOMETIMES_HIDDEN = ("relu-zero-confused", "chain-rule-missed")
MAY_REPEAT = (
    "optimisers.momentum",
    "optimisers.nesterov",
    "optimisers.valley",
    "backprop.matrices",
    "backprop.symmetry",
    "separability.xor",
    "activations.vanishing",
    "perceptron.output",
    "perceptron.update",
    *(skill for skill in SKILLS if skill.startswith("graphs.")),  # a sum hands on its gradient unchanged
)


def stored(givens):
    return msgspec.json.decode(msgspec.json.encode(to_keys(givens)))


def floats(value):
    return tuple(map(float, value)) if isinstance(value, tuple) else float(value)


@pytest.fixture(scope="module", params=SKILLS)
def skill(request):
    return request.param


@pytest.fixture(scope="module")
def problems(skill):
    """The keys of each problem as they are stored, with its worksheet."""
    seeds = range(LARGER_SAMPLES.get(skill, SEEDS))
    return [(stored(givens), sheet) for givens, sheet in map(SKILLS[skill].draw, seeds)]


def test_a_seed_gives_one_problem_and_other_seeds_give_others(skill, problems):
    assert stored(SKILLS[skill].draw(3)[0]) == problems[3][0]
    assert len({str(keys) for keys, _ in problems[:SEEDS]}) >= (20 if skill in FEW else 30)


def test_a_stored_problem_comes_back_the_same_and_uses_every_key(problems):
    for keys, sheet in problems:
        givens = restore(keys)
        assert givens.build().exact == sheet.exact
        assert list(givens.unused()) == []
        assert keys["kind"] not in KINDS or from_keys(to_keys(givens)) == givens


def test_values_agree_with_an_independent_computation_and_are_accepted_as_shown(skill, problems):
    for keys, sheet in problems:
        check_shown_values_are_accepted(sheet)
        if skill in FORMULA_SKILLS:
            assert wrongly_shown(keys, sheet) == []
        elif skill not in DESIGNS:
            check_against_an_independent_computation(keys, sheet)
        if skill not in MAY_REPEAT:
            check_no_number_is_asked_twice_running(sheet)


def check_shown_values_are_accepted(sheet):
    marker, working = Marker(sheet), Working(sheet)
    for step in sheet.covered:
        assert marker.enter(step, working.text(step, sheet.value(step))).verdict == "right"


def check_against_an_independent_computation(keys, sheet):
    expected = BY_KIND[keys["kind"]](keys)
    for step in sheet.covered:
        value = floats(sheet.value(step))
        tiny = getattr(step.answer, "tiny", False)
        assert value == pytest.approx(floats(expected[step.id]), rel=1e-5, abs=0 if tiny else 1e-6), (keys, step.id)


def check_no_number_is_asked_twice_running(sheet):
    for one, next in pairwise(sheet.asked):
        assert (
            not (next.answer.numeric and one.answer.numeric and sheet.value(one) == sheet.value(next))
            or "ReLU" in next.meaning
        )


def test_each_hint_says_something_new(skill):
    for seed in range(5):
        drill = Drill(draw(skill, seed))
        while step := drill.step:
            seen = [[]]
            while not drill.can_go_on:
                drill.hint()
                seen.append([text for _, text in drill.hints()])
                assert seen[-1][-1] not in (*seen[-2], f"{step.symbol} = {step.symbol}")
            drill.go_on()


def test_each_taught_mistake_is_named_in_a_good_share_of_the_problems_that_allow_it(skill, problems):
    sample = problems[: LARGER_SAMPLES.get(skill, DIAGNOSED)]
    for taught in SKILLS[skill].teaches:
        possible = [sheet for _, sheet in sample if places_of(taught, sheet)]
        needed = max(1, ceil(len(possible) * (0.05 if taught in SOMETIMES_HIDDEN else 0.4)))
        named = (sheet for sheet in possible if is_named_at_its_own_step(taught, sheet))
        assert len(list(islice(named, needed))) == needed, taught  # it stops as soon as there are enough


def places_of(taught, sheet):
    return [(step, mistake) for step in sheet.covered for mistake in step.mistakes if mistake.id == taught]


def is_named_at_its_own_step(taught, sheet):
    for step, mistake in places_of(taught, sheet):
        if (value := Rework(sheet, [step]).swapping({step.id: mistake.formula}).outcome(step)) is not None:
            mark = last_mark(sheet, f"{step.id}={Working(sheet).text(step, value)}")
            if mark.verdict == "wrong" and taught in mark.mistakes:
                return True
    return False


@pytest.mark.parametrize("paper_skill", PAPER_SKILLS)
def test_a_learner_who_makes_a_taught_mistake_gets_another_final_answer(paper_skill):
    chances, shown = Counter(), Counter()
    for givens, sheet in map(SKILLS[paper_skill].draw, range(40)):
        honest, keys = Learner(), stored(givens)
        right, covered = honest.work(keys), {step.id for step in sheet.covered}
        for mistake in {mistake for mistake, at in honest.chances if at in covered} & set(SKILLS[paper_skill].teaches):
            places = [at for each, at in honest.chances if each == mistake]
            workings = (Learner(mistake=mistake, at=at).work(keys) for at in places)
            chances[mistake] += 1
            shown[mistake] += any(abs(w[step.id] - right[step.id]) > 0.002 for w in workings for step in sheet.ask)
    assert chances
    for mistake in chances:  # some variants excuse these: nothing is inactive, or every z is 0
        may_hide = mistake in ("activation-skipped", "bias-after-activation", "sigmoid-sign")
        assert shown[mistake] >= chances[mistake] * (0.5 if may_hide else 1), mistake


def test_concept_keys_fall_evenly_on_the_options():
    sheets = [SKILLS[id].draw(seed)[1] for id in SKILLS if id.endswith("concepts") for seed in range(100)]
    keys = Counter(option for sheet in sheets for option in sheet.ask[0].answer.picked(sheet.value(sheet.ask[0])))
    assert min(keys[option] for option in range(4)) > 0.8 * max(keys.values())
