"""No way of guessing pays. tests/benchmarks/guessing.py is the full survey; this small one finds only large leaks."""

from collections import Counter
from random import Random
from statistics import fmean

import pytest

from tests.exam.papers import standard_paper
from tests.support.exams import paper_for
from tests.support.guessers import CHANCE, FIXED, Item, Seen, items_of, numbers
from tests.support.keys import agrees_with_its_working
from tests.support.survey import RULES, Learner, survey
from tutor.practice.exam.fairness import fair_four
from tutor.practice.exam.questions import pose
from tutor.practice.problem import draw
from tutor.topics import skill_ids


def papers():
    return [standard_paper(seed) for seed in range(40)]


def of_one_skill(skill, count):
    some = (paper_for(seed, questions=5, sources=[skill]) for seed in range(count // 5))
    return [question for paper in some for question in paper.questions]


@pytest.mark.parametrize("skill", skill_ids())
def test_each_skills_keys_agree_with_an_independent_working(skill):
    assert all(map(agrees_with_its_working, paper_for(1, questions=2, sources=[skill]).questions))


def test_no_guesser_does_much_better_than_chance():
    """Over 25 papers, luck alone moves a guesser by several points, so each is allowed more than the survey's five."""
    assert all(agrees_with_its_working(question) for paper in papers() for question in paper.questions)
    shares = survey(items_of(papers()[:25]), Learner(items_of(papers()[25:])))
    for kind, allowed in (("MCQ", 0.11), ("MSQ", 0.1), ("NAT", 0.06)):
        assert max(shares[kind].values()) <= CHANCE[kind] + allowed, max(shares[kind], key=shares[kind].get)


@pytest.mark.parametrize(
    ("rule", "options", "picks"),
    [
        ("one of two opposites", ["2w", "w²", "−2w", "w + 1"], [(0,), (2,)]),
        ("neither of the two most alike", ["It rises by 2.", "Never", "It rises by 3.", "A tie"], [(1,), (3,)]),
        ("the sum of two others", ["1.5", "7", "2", "3.5"], [(3,)]),
        (
            "most signs of a key",
            ["It always falls.", "It may fall, for some inputs.", "It never falls.", "All"],
            [(1,)],
        ),
    ],
)
def test_a_trick_picks_what_its_name_says(rule, options, picks):
    assert RULES["MCQ"][rule](Seen("", "MCQ", "", options)) == picks


def test_values_that_scatter_round_the_key_give_it_away_unless_they_are_balanced():
    rng = Random(0)

    def best_guesser(choose):
        items = []
        for _ in range(300):
            key = rng.randrange(40, 200) / 8
            values = [key, *(key + each for each in rng.sample([-9, -6, -4, -2.5, -1, 1.5, 3, 5, 7, 8.5], 8))]
            if four := choose([[value] for value in values]):
                items.append(Item(Seen("", "MCQ", "", [f"{values[each]:.3f}" for each in four]), (0,)))
        rules = [FIXED["MCQ"][name] for name in ("least: distance from the mean", "most: size", "least: size")]
        return max(fmean(item.score(rule(item.seen)) for item in items) for rule in rules)

    assert best_guesser(lambda candidates: range(4)) > 0.4
    assert best_guesser(lambda candidates: fair_four(candidates, (), rng)) < 0.33


def test_of_options_with_several_values_the_key_is_not_the_one_that_shares_most():
    items = items_of(paper_for(seed, questions=5, sources=["graphs.reuse"]) for seed in range(100))
    several = [item for item in items if item.seen.kind == "MCQ" and "," in item.seen.options[0]]
    assert len(several) > 100
    assert fmean(item.score(FIXED["MCQ"]["most: values in common"](item.seen)) for item in several) < 0.33


def test_a_gradient_is_sometimes_0_but_not_often():
    problems, rng = [draw("backprop.output", seed) for seed in range(20)], Random(0)
    keys = [question.accepted for problem in problems * 8 if (question := pose(problem, rng, "NAT", 2))]
    assert 0 < sum(accepted.holds(0) for accepted in keys) < len(keys) / 4


def test_no_probability_on_offer_is_outside_0_to_1():
    offered = [option.text for each in of_one_skill("softmax.probabilities", 30) for option in each.options]
    assert offered
    assert all(0 <= value <= 1 for text in offered for value in numbers(text))


def test_each_output_of_a_step_unit_is_in_just_two_options():
    for question in of_one_skill("perceptron.output", 10):
        columns = zip(*(numbers(option.text) for option in question.options), strict=True)
        assert all(list(Counter(column).values()) == [2, 2] for column in columns)


def test_any_of_the_gates_on_offer_may_be_the_answer():
    answers = {each.options[each.keys[0]].text for each in of_one_skill("separability.xor", 30)}
    assert answers == {"AND", "OR", "NAND", "XOR", "XNOR"}
