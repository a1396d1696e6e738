"""What is said of a wrong option is true, as checked by a learner who shares no code with the engine."""

import re
from contextlib import suppress
from datetime import date
from decimal import Decimal

import pytest

from tests.exam.papers import standard_paper
from tests.support.exams import paper_for, sheet_of
from tests.support.paper import Learner
from tests.support.paper.learner import WORKINGS
from tests.support.sheets import layer
from tutor import texts
from tutor.practice.exam import scoring
from tutor.practice.exam.explanations import explain_options, label, possible_causes, sheet_on_paper
from tutor.store.papers import Option, Question, Range, Response


def mcq(skill, givens, steps, *options):
    """The last option is the key. A seeded paper would hold other questions whenever a skill is added."""
    return Question(skill, "", givens, steps, "MCQ", 2, "", [Option(*each) for each in options], [3], ranked=True)


@pytest.fixture
def forward_pass():
    hidden = layer([[1, 3], [3, -3], [1, 0.5]], "relu", [0.5, -1, 0.5])
    givens = {"kind": "network", "x": [-3, 3], "layers": [hidden, layer([[1, 1, -2]], "linear", [1])]}
    return mcq("forward.relu", givens, ["a.2.1"], ["5.5", "", "relu-as-size"], ["6.0"], ["6.5"], ["7.5"])


def labels(question):
    return list(map(label, explain_options(question)))


def said(question, option):
    return scoring.cause(question, Response(picked=[option])).message


def numerical_mcqs(seed):
    return [question for question in standard_paper(seed).questions if question.ranked]


class LearnerAtSteps(Learner):
    def makes(self, mistake, step):
        return mistake == self.mistake and step in self.at.split()


def has_one_form(step, mistake):
    """Otherwise the learner may make it in another form, such as another base of logarithm."""
    return sum(each.id == mistake for each in step.mistakes) <= 1


def gives(learner, question, option):
    """Whether the learner's answer is the option, which is exact unless it has three decimals or more.

    None if their working breaks down, as at the logarithm of a negative number.
    """
    with suppress(ArithmeticError, ValueError):
        values = learner.work(question.givens)
        return all(
            values[id] == pytest.approx(float(text), abs=0.5001 * 10**-places if places >= 3 else 1e-9)
            for id, text in zip(question.steps, option.text.replace("−", "-").split(", "), strict=True)
            for places in [len(text.partition(".")[2])]
        )
    return None


def test_a_label_names_each_mistake_that_fits_and_says_where_if_there_is_only_one(forward_pass):
    question = forward_pass
    first, _, third, key = labels(question)
    assert first.startswith("perhaps bias added after the activation; or ReLU taken as |z|")
    assert ("bias added after the activation" in third, " at h" in third, key) == (True, False, "")
    assert label(explain_options(question)[0][1:2]) == "ReLU taken as |z| at h₃ only"
    assert "“bias added after the activation” in part of the working" in said(question, 2)
    in_two_ways = [each for each in explain_options(question)[2] if each.mistake == "bias-after-activation"]
    assert "If it is made at h₂ only, the first wrong value is h₂" in possible_causes(in_two_ways)
    assert "I can't be sure of the cause. It may be “bias added after the activation” at h₂ and h₃" in said(question, 0)


def test_a_mistake_is_explained_where_it_first_changes_a_value():
    givens = {"kind": "descent", "loss": "x^2 + x y + 3y^2", "start": {"x": 3, "y": 1}, "eta": 0.1, "steps": 2}
    options = ["1.275, −0.725"], ["1.823, −0.114"], ["1.190, −0.110"], ["1.830, −0.190"]
    question = mcq("descent.function", givens, ["x@2", "y@2"], *options)
    assert "is ∂L/∂x (step 1), which should be 7. There, 15 is the value of L" in said(question, 0)


def test_so_is_one_behind_a_typed_number():
    explained = 0
    for seed in range(6):
        for question in paper_for(seed, sources=["descent"]).questions:
            if question.accepted and question.steps[0].endswith("@2") and question.givens["kind"] == "descent":
                value = Learner(mistake="value-for-gradient").work(question.givens)[question.steps[0]]
                why = scoring.cause(question, Response(typed=f"{value:.6f}"))
                if why and why.sure:
                    explained += 1
                    assert re.search(r"the first wrong value is \S+ \(step 1\)", why.message), why.message
    assert explained


@pytest.mark.parametrize("typed", ["1", "1.3"])
def test_a_short_response_is_not_called_close(typed):
    givens = {"kind": "network", "x": [2.5], "layers": [layer([[1.7]], "linear", [-3])]}
    key = Range(Decimal("1.25"), Decimal("1.25"), 2)
    question = Question("forward.relu", "", givens, ["a.1.1"], "NAT", 1, "", accepted=key)
    told = scoring.cause(question, Response(typed=typed)).message
    assert told == f"The question asks for 2 decimal places, and {typed} has too few."


def test_only_a_response_that_is_near_the_key_is_called_close():
    called_close = 0
    for question in (each for seed in range(2) for each in standard_paper(seed).questions if each.accepted):
        key, places = question.accepted.high, question.accepted.places
        for typed in (f"{key:.0f}", f"{key:.1f}", f"{key + Decimal('0.5')}", f"{key + Decimal(1).scaleb(-places)}"):
            why = scoring.cause(question, Response(typed=typed))
            if why and "is close" in why.message:
                called_close += 1
                assert float(typed) == pytest.approx(float(key), rel=0.05, abs=0.0101)
                assert len(typed.partition(".")[2]) >= places > 0
    assert called_close


def test_an_option_with_a_power_of_ten_is_explained_though_it_has_few_decimals():
    givens = {"kind": "activations.vanishing", "depth": 5, "weight": 1.2, "output": 0.9}
    question = mcq("activations.vanishing", givens, ["sigmoid"], ["1.47e+0"], ["5.90e−6"], ["1.36e−4"], ["1.47e−5"])
    assert labels(question)[0].startswith(texts.mistake_name("output-for-slope"))  # (0.9 × 1.2)⁵ = 1.4693


def test_the_words_stored_with_an_older_paper_are_not_shown(forward_pass):
    question = forward_pass
    before = labels(question), said(question, 0)
    question.options[0].why = "5.5 follows from a mistake at h₃."
    assert (labels(question), said(question, 0)) == before


@pytest.mark.parametrize("seed", range(30))
def test_each_named_mistake_gives_its_option_and_no_habit_that_gives_it_is_left_out(seed):
    for question in numerical_mcqs(seed):
        explained = explain_options(question)
        unexplained = [index for index, found in enumerate(explained) if not found]
        assert unexplained == question.keys or question.givens.get("twins")  # a copied mistake may be none on paper
        if question.givens["kind"] not in WORKINGS:
            continue
        honest = Learner()
        honest.work(question.givens)
        for index, (option, found) in enumerate(zip(question.options, explained, strict=True)):
            if index in question.keys or re.search("[(e]", option.text):  # shapes, and powers of ten
                continue
            message = said(question, index)
            assert not found or ("can't be sure" if found[1:] else "One possible cause") in message
            assert label(found).startswith("perhaps") == (len(found) > 1)
            for mistake in {mistake for mistake, _ in honest.chances}:
                if gives(Learner(mistake=mistake), question, option):
                    assert texts.mistake_name(mistake) in message, (question, mistake)
            for each in found:
                steps = [step for step, _ in each.finding.places]
                if all(
                    (each.mistake, step.id) in honest.chances and has_one_form(step, each.mistake) for step in steps
                ):
                    learner = LearnerAtSteps(mistake=each.mistake, at=" ".join(step.id for step in steps))
                    assert gives(learner, question, option) is not False, (question, learner)


def test_a_mistake_at_one_twin_unit_is_not_passed_to_the_other():
    question = paper_for(1, questions=1, sources=["backprop.symmetry"]).questions[0]
    sheet = sheet_on_paper(question)
    assert sheet.exact == sheet_of(question).exact
    assert not any(step.also_needs for step in sheet.steps.values())


def test_no_wrong_option_goes_in_the_notebook():
    paper = paper_for(3, questions=30)
    for option in range(4):
        paper.responses = [Response(picked=[option] * question.ranked) for question in paper.questions]
        answers = scoring.submission(paper, date(2027, 1, 10)).answers
        assert answers
        assert not any(answer.lessons and answer.lessons.mistakes for answer in answers)
