from collections import Counter
from datetime import date
from itertools import product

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


def number(text):
    return float(text.replace("−", "-"))


def test_a_thousand_papers():
    letters, of_numbers, ranks, sizes, middles, skills = (Counter() for _ in range(6))
    for seed in range(1000):
        paper = paper_for(seed, questions=5)
        assert {question.kind for question in paper.questions} == {"MCQ", "MSQ", "NAT"}
        for question, response in zip(paper.questions, paper.responses, strict=True):
            answer = solved(question)
            response.typed, response.picked = (answer, []) if question.kind == "NAT" else ("", answer)
            skills[question.skill] += 1
            if question.kind != "NAT":
                assert len({option.text for option in question.options}) == 4
            if question.kind == "MCQ":
                (key,) = answer
                letters[key] += 1
            if question.ranked:
                of_numbers[key] += 1
                assert all(bool(option.mistake) == (place != key) for place, option in enumerate(question.options))
                if len(question.steps) == 1 and "(" not in question.options[0].text:
                    values = [number(option.text) for option in question.options]
                    ranks[sorted(values).index(values[key])] += 1
                    sizes[sorted(values, key=abs).index(values[key])] += 1
                    middles[sorted(values, key=lambda value: abs(4 * value - sum(values))).index(values[key])] += 1
        assert sum(scoring.all_marks(paper)) == paper.marks
    for tally, slack in ((letters, 0.03), (ranks, 0.06), (sizes, 0.1), (middles, 0.12)):
        assert [tally[place] / tally.total() for place in range(4)] == pytest.approx([0.25] * 4, abs=slack)
    assert [of_numbers[place] / of_numbers.total() for place in range(4)] == pytest.approx([0.25] * 4, abs=0.035)
    assert set(skills) == set(topics.skill_ids())
    starred = topics.skill_ids(topics.PAST_PAPERS)
    assert sum(skills[skill] for skill in starred) / skills.total() > 1.7 * len(starred) / len(skills)


def test_a_range_holds_honest_working_and_no_taught_mistake():
    nats = [each for seed in range(25) for each in paper_for(seed, sources=PAPER_SKILLS).questions if each.accepted]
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
    tags = [tag for question in questions for tag in {option.tag for option in question.options} if tag]
    assert len(set(tags)) == len(tags)


def test_a_skill_that_runs_out_says_so():
    with pytest.raises(InputError, match="ran out"):
        paper_for(1, questions=10, sources=["softmax.concepts"])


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
