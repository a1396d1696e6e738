"""What the tutor asks after a miss. The learners' values were worked separately from the engine."""

import math

import pytest

from tests.support.learners import right
from tests.support.sheets import CASES, SKILLS
from tutor.practice import debrief
from tutor.practice.breakdown import Breakdown
from tutor.practice.drill import Drill
from tutor.practice.problem import draw, load, own
from tutor.problems.files import from_keys
from tutor.store.drills import Work

# forward.relu, seed 3, has z = (3.5, −2), h = (3.5, 0) and y = −11.5. Taking |z| for h₂ gives y = −5.5.
RELU = ("forward.relu", 3)
SLIPPED_PRODUCT = {"z.1.1": "1.5", "a.1.1": "1.5", "z.1.2": "-2", "a.1.2": "0"}  # and that gives y = −5.5 too
SIZE_OF_Z = {"z.1.1": "3.5", "a.1.1": "3.5", "z.1.2": "-2", "a.1.2": "2"}


def begin(session, skill, seed, level):
    session.begin(draw(skill, seed), level=level)
    return session.drill


def begin_case(session, name, level="steps"):
    session.begin(load(str(CASES / f"{name}.toml")), level=level)
    return session.drill


def reply_from(page, session):
    """Returns the ids of the steps that were asked for."""
    asked = []
    while question := session.drill.asking:
        asked.append(question.id)
        session.submit(page[question.id])
    return asked


def notebook(session):
    return {id: record.count for id, record in session.store.progress().mistakes.items()}


def test_a_cause_that_could_be_chance_is_a_question_and_fills_nothing_in(session):
    drill = begin(session, *RELU, "answer")
    session.submit("-5.5")
    assert (drill.asking.id, drill.earned.lines, notebook(session)) == ("a.1.2", [], {})


def test_the_value_that_confirms_a_cause_puts_it_in_the_notebook(session):
    drill = begin(session, *RELU, "answer")
    session.submit("-5.5")
    assert reply_from(SIZE_OF_Z, session) == ["a.1.2", "z.1.2"]
    assert (drill.step.id, drill.level, notebook(session)) == ("a.1.2", "steps", {"relu-as-size": 1})


def test_a_value_that_denies_it_leads_on_to_the_step_that_was_really_missed(session):
    drill = begin(session, *RELU, "answer")
    session.submit("-5.5")
    reply_from(SLIPPED_PRODUCT, session)
    assert (drill.step.id, drill.earned.lines, notebook(session)) == ("z.1.1", [], {})


def test_a_sure_cause_opens_its_step_with_no_question(session):
    drill = begin_case(session, "forward-sigmoid", "answer")
    session.submit("0.548144")  # σ(tanh(0.5) + σ(1) − 1)
    assert (drill.asking, drill.step.id, notebook(session)) == (None, "a.1.1", {"wrong-activation": 1})
    assert drill.can_break_down


def test_the_slip_may_be_in_the_last_step_itself(session):
    drill = begin(session, *RELU, "answer")
    session.submit("-17.25")
    reply_from(SIZE_OF_Z | {"a.1.2": "0"}, session)
    assert (drill.step.id, drill.breakdown.step.id) == ("a.2.1", "a.2.1")


def test_steps_that_the_learner_cannot_vouch_for_are_not_filled_in(session):
    drill = begin(session, *RELU, "answer")
    session.submit("-17.25")
    while drill.asking:
        session.pass_on()
    assert (drill.step.id, drill.level, drill.tally().misses) == ("z.1.1", "steps", 1)


@pytest.mark.parametrize("slipped", [1, 37, 200])
def test_a_long_chain_is_halved(slipped):
    keys = {"kind": "descent", "loss": "0.5w^2", "start": {"w": 50}, "eta": 0.01, "steps": 200}
    page, w = {}, 50.0
    for time in range(1, 201):
        at = f"@{time}" * (time > 1)
        page[f"dw{at}"], w = f"{w:.6f}", 0.99 * w + 173 * (time == slipped)
        page[f"w{at}"] = f"{w:.6f}"
    drill, questions = Drill(own(from_keys(keys)), Work("answer")), 0
    drill.submit(page["w@200"])
    while drill.asking:
        drill.submit(page[drill.asking.id])
        questions += 1
    assert drill.step.id == "w" + f"@{slipped}" * (slipped > 1)
    assert questions <= math.log2(400) + 2


def test_of_two_slips_the_first_is_found(session):
    drill = begin(session, *RELU, "answer")
    session.submit("0.2")  # −3 × 1.3 + 3 × 1.7 − 1
    reply_from({"z.1.1": "1.3", "a.1.1": "1.3", "z.1.2": "1.7", "a.1.2": "1.7"}, session)
    assert drill.step.id == "z.1.1"


def test_a_miss_that_honest_rounding_explains_is_taken_back(session):
    layers = [{"weights": [[0.5]], "activation": "sigmoid"}, {"weights": [[9]], "bias": [-5.5], "activation": "linear"}]
    session.begin(own(from_keys({"kind": "network", "x": [1], "layers": layers})), level="answer")
    session.submit("0.0800")  # 9 × 0.62 − 5.5, for 0.1021
    assert session.drill.tally().misses == 1
    reply_from({"z.1.1": "0.5", "a.1.1": "0.62"}, session)
    assert (session.drill.step.id, session.store.progress().tally(["own"]).misses) == ("a.1.1", 0)


def test_a_question_outlasts_a_dropped_link(session, new_session):
    begin(session, *RELU, "answer")
    session.submit("-5.5")
    session.submit("0")
    later = new_session()
    later.practise("forward.relu")
    assert later.drill.asking.id == session.drill.asking.id
    reply_from(SLIPPED_PRODUCT, later)
    assert later.drill.step.id == "z.1.1"


@pytest.mark.parametrize(("reply", "noted"), [("y", {"bias-dropped": 1}), ("No", {}), ("-0.5", {})])
def test_a_possible_cause_is_noted_only_if_the_learner_confirms_it(session, new_session, reply, noted):
    begin_case(session, "forward-relu")
    session.submit("-1")
    later = new_session()
    assert begin_case(later, "forward-relu").awaits_yes_or_no
    later.submit(reply)
    assert (notebook(later), later.drill.tally().misses) == (noted, 1)
    assert bool(later.drill.breakdown) == (reply == "No")


def test_the_same_mistake_at_a_second_step_confirms_itself(session):
    begin_case(session, "forward-relu")
    for typed in ("-1", "-0.5", "0", "4"):
        session.submit(typed)
    assert notebook(session) == {"bias-dropped": 1}


@pytest.mark.parametrize(("first_try", "first_tries"), [("0.6", 2), ("1", 1)])
def test_after_a_bare_whole_number_the_next_try_is_not_a_first_try(session, first_try, first_tries):
    drill = begin_case(session, "forward-sigmoid")
    for typed in ("0.5", first_try, "0.622"):
        session.submit(typed)
    assert (drill.tally().first_tries, drill.tally().misses) == (first_tries, 0)


def parts(drill):
    return [(part.symbol, drill.breakdown.value(part)) for part in drill.breakdown.parts]


def test_a_miss_with_no_explanation_is_broken_down_by_itself(session, new_session):
    drill = begin(session, "backprop.neuron", 187971, "steps")
    session.submit("-1.45")
    assert parts(drill) == [("w(x₁→y)·x₁", "−0.75"), ("w(x₂→y)·x₂", "−0.8"), ("b(y)", "0.2")]
    session.submit("-0.75")
    later = new_session()
    later.practise("backprop.neuron")
    assert later.drill.breakdown.part.symbol == "w(x₂→y)·x₂"
    later.submit("-1.35")  # the step's own answer is taken at any time
    assert (later.drill.step.id, later.drill.breakdown) == ("a.1.1", None)


def test_an_explained_miss_is_broken_down_on_request_and_a_sigmoid_from_the_inside_out(session):
    drill = begin_case(session, "forward-sigmoid")
    session.submit("0.5")
    assert not drill.can_break_down
    session.submit("0.378")
    assert (drill.breakdown, drill.can_break_down) == (None, True)
    session.break_down()
    assert parts(drill) == [("e^−z(h₁)", "0.6065"), ("1 + e^−z(h₁)", "1.6065")]
    for typed in ("0.607", "1.61"):
        session.submit(typed)
    assert (drill.breakdown.part, drill.breakdown.put_together()) == (None, "1/1.6065")


def test_a_long_sum_is_broken_into_a_few_runs():
    drill = Drill(own(from_keys({"kind": "count", "sizes": [2] * 21})))
    while drill.step.id != "total":
        drill.submit(right(drill.sheet, drill.step))
    drill.submit("9871")
    assert len(parts(drill)) <= 6
    assert sum(int(value) for _, value in parts(drill)) == 120


@pytest.mark.parametrize("skill", SKILLS)
def test_every_step_with_arithmetic_can_be_broken_down_and_put_together_again(skill):
    for seed in range(4):
        drill = Drill(draw(skill, seed))
        while step := drill.step:
            breakdown = Breakdown.of(drill.earned.working, step)
            has_arithmetic = any(sign in drill.earned.working.numbers(step) for sign in ("×", " + ", " − ", "/"))
            assert breakdown or not (has_arithmetic and step.answer.numeric)
            while breakdown and breakdown.part:
                assert breakdown.mark(breakdown.value(breakdown.part)).verdict == "right"
                assert breakdown.mark("9871.5").verdict == "wrong"
                breakdown.go_on()
            assert not breakdown or breakdown.put_together()
            drill.submit(right(drill.sheet, step))


def test_a_drill_follows_the_learner_who_subtracts_the_largest_logit(session, new_session):
    begin(session, "softmax.probabilities", 2, "steps")  # z = (−0.5, 0.5, 3)
    session.submit("0.0302")
    later = new_session()
    later.practise("softmax.probabilities")
    assert str(later.drill.earned.lines[0][1]) == "e^(z₁ − m) = e^(−0.5 − 3) ≈ 0.0302"
    for typed in ("0.0821", "1", "1.1123", "0.0272", "0.0738", "0.899"):
        later.submit(typed)
    assert (later.drill.step, later.drill.step_score()) == (None, 1)


def test_check_asks_for_the_value_that_would_confirm_a_cause(cli):
    out = cli("check", "forward.relu", "--seed", 3, "a.2.1=-5.5", "--json")[1]
    assert out["marks"][0]["causes"][0] == {"mistake": "relu-as-size", "steps": ["a.1.2"], "sure": False}
    assert (out["ask_for"], "What did you get for h₂?" in out["marks"][0]["message"]) == ("a.1.2", True)
    out = cli("check", "forward.relu", "--seed", 3, "a.2.1=-5.5", "a.1.2=2", "z.1.2=-2", "--json")[1]
    assert (out["marks"][1]["causes"][0]["sure"], "ask_for" in out) == (True, False)


def test_a_line_that_starts_with_an_equals_sign_is_a_new_try_and_not_a_reply(session):
    drill = begin(session, *RELU, "answer")
    for typed in ("-5.5", "= -7.25"):
        session.submit(typed)
    assert (drill.work.told, drill.attempt.wrong) == ({"a.2.1": "= -7.25"}, ("-5.5", "= -7.25"))


def test_a_right_reply_is_a_reply_even_where_it_equals_the_answer():
    """∂L/∂h₃, ∂L/∂h₂ and ∂L/∂x are all 0.5029. This learner has 0.523 for ∂L/∂h₂, and carries it on."""
    equations = ["h1 = min(W, w)", "h2 = relu(w*h1 + x)", "h3 = h2 + x", "L = (h3 - x)^2/2"]
    keys = {"kind": "graph", "equations": equations, "values": {"x": 0.07, "w": -0.39, "W": -1.11}}
    page = {"h1": "-1.11", "h2": "0.503", "h3": "0.573", "grad.h3": "0.503", "grad.h2": "0.523", "grad.h1": "-0.204"}
    drill = Drill(own(from_keys(keys)), Work("answer"))
    drill.submit("0.523, -0.581, -0.204")
    while drill.asking:
        drill.submit(page[drill.asking.id])
    assert drill.step.id == "grad.h2"


def test_the_summary_tells_a_slip_from_the_values_that_carried_it(session):
    drill = begin(session, *RELU, "answer")
    session.submit("-5.5")
    reply_from(SLIPPED_PRODUCT, session)
    while step := drill.step:
        session.submit(right(drill.sheet, step))
    said = [(miss.step.id, miss.typed, miss.right, miss.follows_from) for miss in debrief.misses(drill)]
    assert said == [("z.1.1", "1.5", "3.5", None), ("a.2.1", "−5.5", "−11.5", drill.sheet.find("z.1.1"))]
    assert "h₁" not in debrief.went_well(drill)


def test_a_slip_that_looks_like_another_route_is_still_a_slip(session):
    drill = begin(session, "softmax.probabilities", 2, "answer")  # z = (−0.5, 0.5, 3), and e³ is taken as 1
    session.submit("0.1863, 0.5065, 0.3072")
    reply_from({"exp.1": "0.6065", "exp.2": "1.6487", "exp.3": "1", "sum": "3.2552"}, session)
    assert (drill.step.id, drill.work.route) == ("exp.3", "")
