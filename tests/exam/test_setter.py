import re
from datetime import date
from itertools import pairwise, product

import msgspec
import pytest

from tests.support.exams import paper_for, sheet_of, solved
from tests.support.networks import PAPER_SKILLS
from tests.support.paper import Learner
from tutor import texts, topics
from tutor.errors import InputError
from tutor.practice.exam import scoring
from tutor.practice.exam.setter import presets
from tutor.store.papers import Paper, Response
from tutor.store.rating import rate
from tutor.store.records import Progress


def test_a_range_holds_honest_working_and_no_taught_mistake():
    nats = [each for seed in range(17) for each in paper_for(seed, sources=PAPER_SKILLS).questions if each.accepted]
    assert len(nats) > 100
    for question in nats:
        (id,), places, sheet = question.steps, question.accepted.places, sheet_of(question)

        def score(learner, question=question, id=id, places=places):
            typed = f"{Learner(places, learner.truncates).cut(learner.work(question.givens)[id]):.{places}f}"
            return scoring.marks(question, Response(typed=typed))

        assert f"{places} decimal places" in question.task
        for digits, truncates in product((places, places + 1, None), (False, True)):
            assert score(Learner(digits, truncates)) > 0
        honest = Learner()
        honest.work(question.givens)
        for mistake, at in honest.chances:
            learner = Learner(mistake=mistake, at=at)
            if (
                mistake in topics.load(question.skill).teaches
                and abs(learner.work(question.givens)[id] - float(sheet.exact[id])) > 1e-9
            ):
                assert score(learner) == 0, (question, mistake, at)


@pytest.mark.parametrize("topic", [*topics.TOPICS, topics.PAST_PAPERS])
def test_a_long_paper_on_one_topic_repeats_nothing(topic):
    questions = paper_for(1, questions=40, sources=[topic]).questions
    assert {question.skill for question in questions} <= set(topics.skill_ids(topic))
    assert len({str(question.givens) for question in questions}) == 40
    statements = [option.text for question in questions for option in question.options if option.tag]
    assert len(set(statements)) == len(statements)
    assert all(one.skill != next.skill for one, next in pairwise(questions))


def test_a_skill_that_runs_out_says_so():
    with pytest.raises(InputError, match="ran out"):
        paper_for(1, questions=65, sources=["separability.gate"])


def test_a_seed_gives_friends_the_same_paper_and_it_survives_being_stored():
    one, other = (paper_for(7, sources=sources) for sources in (["softmax", "Losses"], ["losses", "softmax"]))
    assert one.questions == other.questions != paper_for(8, sources=["softmax", "losses"]).questions
    again = msgspec.json.decode(msgspec.json.encode(one), type=Paper)
    assert list(map(solved, again.questions)) == list(map(solved, one.questions))


def test_time_goes_by_the_marks_unless_it_is_given():
    paper = paper_for(1)
    assert (len(paper.questions), {question.marks for question in paper.questions}) == (15, {1, 2})
    assert paper.seconds == pytest.approx(paper.marks * 1.8 * 60)
    assert paper_for(1, stretch=1.5).seconds == 1.5 * paper.seconds
    assert paper_for(1, minutes=7).seconds == 420


def test_weak_skills_are_the_shaky_ones_and_then_the_untried():
    progress = Progress()
    rate(progress, "softmax.jacobian", 0.3, date(2027, 1, 1), proved=False)
    rate(progress, "perceptron.update", 1, date(2027, 1, 1), proved=False)
    weakest, *untried = presets(progress)["weak"].sources
    assert weakest == "softmax.jacobian"
    assert "perceptron.update" not in untried
    assert all(texts.skill(skill).paper for skill in untried)


def test_a_design_is_set_only_where_there_is_time_to_try_each_option():
    for question in paper_for(1, questions=15, sources=["separability.design"]).questions:
        assert question.marks == 2
        assert all(len(re.split("[,;]", option.text)) <= 9 for option in question.options)
