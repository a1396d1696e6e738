"""Where a mistake is placed, and when it is sure. The typed values were worked separately from the engine."""

import pytest

from tests.engine.mistaken_sheets import SHEETS, perceptron
from tests.support.sheets import SKILLS, case, last_mark, layer, network
from tutor.engine.slips import slips
from tutor.practice.own.working import mark_all
from tutor.problems.files import from_keys
from tutor.topics.activations.vanishing import Vanishing


def made_at(mark):
    return [(finding.mistake.id, [step.id for step, _ in finding.places]) for finding in mark.findings]


def test_a_final_answer_is_traced_to_the_step_where_it_went_wrong():
    mark = last_mark(SHEETS["relu"], "w.1.1.2=0.64")  # 1 − 0.2 × (−0.6) × (−3)
    assert made_at(mark)[0] == ("new-weight-used", ["delta.1.1"])
    assert "“updated weight used too early” at δ(h₁)" in mark.message


def test_a_mistake_made_at_every_step_is_found():
    mark = last_mark(case("forward-relu-2-3-1"), "a.2.1=-3")  # no bias anywhere: 0 + 3×0 − 3
    mistake, steps = made_at(mark)[0]
    assert mistake == "bias-dropped"
    assert sorted(steps) == ["z.1.1", "z.1.3", "z.2.1"]  # the bias of h₂ is 0


def test_a_mistake_made_at_every_step_is_explained_where_it_was_first_made():
    """z = (2.33, 1.045). With e^z in each sigmoid, h = (0.08867, 0.26019) and y = 0.59944."""
    layers = [layer([[0.3, 0.8], [0.45, 0.2]], "sigmoid", [0.6, 0.35]), layer([[1.3, 0.9]], "linear", [0.25])]
    said = last_mark(from_keys({"kind": "network", "x": [0.7, 1.9], "layers": layers}).build(), "a.2.1=0.59944").message
    assert "a mistake at h₁ and h₂: e^z in place of e^−z. At h₁, 0.0887 is 1/(1 + e^2.33)" in said


def test_several_that_fit_come_likeliest_first():
    assert last_mark(case("neuron-eta-2"), "w.1.1.1=-0.25").mistakes[:3] == ["ascent", "error-reversed", "sign-lost"]


def test_a_typed_step_is_not_blamed():
    assert last_mark(SHEETS["relu"], "delta.1.1=0.75", "w.1.1.2=0.64").mistakes == []


def test_where_none_fits_it_says_so():
    mark = last_mark(SHEETS["relu"], "w.1.1.2=17.31")
    assert mark.mistakes == []
    assert (mark.message, mark.explained) == ("17.31 is not right.", False)


def test_a_chain_deeper_than_the_stack_is_still_diagnosed():
    sheet = network(
        [1], layer([[0.5]], "sigmoid"), loss="squared", target=1, eta=0.1, epochs=400
    )  # over 1,000 steps deep
    before, gradient = float(sheet.exact["w.1.1.1@399"]), float(sheet.exact["dw.1.1.1@400"])
    assert "ascent" in last_mark(sheet, f"w.1.1.1@400={before + 0.1 * gradient:.9f}").mistakes


def test_a_mistake_is_not_placed_where_it_would_change_nothing():
    # Samples 1 and 3 are right and sample 2 is a miss, so b ends at −1; updating on all three gives 1.
    mark = last_mark(perceptron([[2], [3], [-4]], [1, 0, 1], [1]), "b@3=1")
    assert ("updated-when-right", ["b@3", "b", "w.1"]) in made_at(mark)


def test_a_lost_sign_is_no_rival_to_a_mistake_that_explains_it():
    mark = last_mark(SHEETS["relu"], "delta.2.1=-1.5")
    assert "sign-lost" in mark.mistakes
    assert "sign lost" not in mark.message


def test_a_mistake_made_across_one_layer_and_no_other_is_found():
    sheet = network([1], layer([[1], [2]], "linear", [3, 5]), layer([[1, 1]], "linear", [17]))
    assert made_at(last_mark(sheet, "a.2.1=20"))[0] == ("bias-dropped", ["z.1.1", "z.1.2"])  # 1 + 2 + 17


@pytest.mark.parametrize("typed", ["20", "6"])  # 2 × 10, or 2 × 3
def test_a_second_mistake_is_named_on_the_wrong_value_or_on_the_right_one(typed):
    sheet = network([1], layer([[3]], "relu"), layer([[2]], "linear", [1]))
    mark = last_mark(sheet, "a.1.1=10", f"a.2.1={typed}")
    assert (mark.verdict, mark.mistakes[:1]) == ("wrong", ["bias-dropped"])


# z = 0.8, y = 0.689974, δ = 0.147592 and ∂L/∂w = 0.295184, so w goes from 0.3 to 0.270482.
TRAINED = network([2], layer([[0.3]], "sigmoid", [0.2]), loss="half-squared", target=0, eta=0.1)


@pytest.mark.parametrize(
    ("typed", "both"),
    [
        ("0.595184", {"ascent", "eta-dropped"}),  # at one step
        ("0.437995", {"ascent", "slope-dropped"}),  # 0.3 + 0.1 × 0.689974 × 2
        ("0.285228", {"bias-dropped", "input-dropped"}),  # σ(0.6) = 0.645656, so δ = 0.147716
    ],
)
def test_two_mistakes_together_are_found(typed, both):
    mark = last_mark(TRAINED, f"w.1.1.1={typed}")
    assert both in [set(finding.ids) for finding in mark.findings]
    assert both <= {cause.mistake for cause in mark.causes}


def sure_causes(mark):
    return [(cause.mistake, cause.steps) for cause in mark.causes if cause.sure]


def test_many_matching_digits_make_a_cause_sure_and_few_do_not():
    sure, unsure = (last_mark(TRAINED, f"w.1.1.1={typed}") for typed in ("0.162005", "0.16"))  # 0.3 − 0.2 × 0.689974
    assert sure_causes(sure) == [("slope-dropped", ["delta.1.1"])]
    assert "follows from a mistake at δ(y)" in sure.message
    assert ("slope-dropped" in unsure.mistakes, sure_causes(unsure)) == (True, [])
    assert "can't be sure" in unsure.message


def test_a_cause_is_not_sure_where_a_slip_at_another_step_gives_the_same_digits():
    mark = last_mark(TRAINED, "w.1.1.1=0.329518")  # the gradient was added, or a sign was lost on the way to it
    assert (mark.mistakes[0], sure_causes(mark)) == ("ascent", [])
    assert sure_causes(last_mark(TRAINED, "dw.1.1.1=0.295184", "w.1.1.1=0.329518")) == [("ascent", ["w.1.1.1"])]


def test_small_whole_numbers_make_a_cause_only_possible_even_at_its_own_step():
    mark = last_mark(case("forward-relu"), "z.1.2=4")  # the bias is −1, and any slip of 1 gives the same
    assert (mark.mistakes[0], sure_causes(mark)) == ("bias-dropped", [])
    assert "One possible cause" in mark.message


def test_a_step_with_no_arithmetic_leaves_no_room_for_chance():
    mark = last_mark(case("forward-relu"), "z.1.1=-0.5", "a.1.1=-0.5")
    assert sure_causes(mark) == [("activation-skipped", ["a.1.1"])]


def test_a_long_answer_that_came_through_a_short_value_proves_little():
    mark = last_mark(Vanishing(8, 1.5, 0.4).build(), "sigmoid=0.016796")  # 0.6⁸: the factor 0.36 was taken as 0.6
    assert ("output-for-slope" in mark.mistakes, sure_causes(mark)) == (True, [])


def test_a_right_value_on_the_page_rules_out_a_mistake_that_would_have_spoilt_it():
    sheet = network([2], layer([[0.3]], "sigmoid", [0.2]), layer([[3], [5]], "linear"))
    alone = mark_all(sheet, {"a.2.1": "1.93697"})  # 3 × σ(0.6), with no bias
    beside_a_right_one = mark_all(sheet, {"a.2.1": "1.93697", "a.2.2": "3.44987"})
    assert sure_causes(alone[sheet.find("a.2.1")]) == [("bias-dropped", ["z.1.1"])]
    assert beside_a_right_one[sheet.find("a.2.1")].message == "1.93697 is not right."


@pytest.mark.parametrize(
    ("skill", "seed", "pair", "said", "unsaid"),
    [
        ("losses.penalty", 2, "loss=20.25", "so check the question", "Differentiating"),
        ("perceptron.output", 27, "z@3=20", "has the wrong sign", "decimal"),
        ("backprop.neuron", 187971, "a.1.1=0.260", "0.260 is not right", "no single mistake"),
        ("forward.relu", 3, "a.2.1=-5.5", "One possible cause", "follows from"),
    ],
)
def test_the_advice_fits_the_step(skill, seed, pair, said, unsaid):
    message = last_mark(SKILLS[skill].draw(seed)[1], pair).message
    assert (said in message, unsaid in message) == (True, False)


def test_adding_x_for_a_negative_label_drops_the_sign_of_t():
    sheet = perceptron([[2, 3]], [-1], [1, 1], labels=[-1, 1], rule="mistake")
    assert "drops the sign of t," in last_mark(sheet, "z=5", "y=1", "w.1=3").message


def test_a_step_that_is_only_read_off_the_question_can_hold_the_slip():
    sheet = from_keys({"kind": "count", "sizes": [593, 380, 65, 219, 10], "ask": ["biases"]}).build()
    mark = last_mark(sheet, "biases=1124")  # 830 + 65 + 219 + 10
    assert (mark.mistakes, sure_causes(mark)) == (["digits-swapped"], [])  # it may be in the sum, or in the 380


def test_the_next_unit_s_z_can_be_misread_for_this_one_s():
    sheet = network([1], layer([[0.37], [0.81]], "sigmoid"))
    assert last_mark(sheet, "z.1.1=0.37", "a.1.1=0.692").mistakes == ["value-misread"]  # σ(0.81)


def test_a_misread_value_is_never_said_to_stand_in_place_of_itself():
    for seed in range(20):
        sheet = SKILLS["activations.value"].draw(seed)[1]
        every = (slip for step in sheet.asked for slip in slips(sheet, step, sheet.exact.__getitem__))
        assert all(slip.facts["read"] != slip.facts["wanted"] for slip in every if slip.id == "value-misread")
