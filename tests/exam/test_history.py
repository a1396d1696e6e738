"""Unseen and misjudged statements come first."""

from random import Random

from tests.support.exams import paper_for
from tutor import texts
from tutor.practice.exam import held
from tutor.practice.exam.setter import Plan
from tutor.practice.exam.sitting import Sitting
from tutor.practice.skills import is_concept_skill
from tutor.store.drills import Work
from tutor.store.events import Moved, NotebookNotes, SkillReset

SKILL = "descent.concepts"


def statements(questions):
    return [option.text for question in questions for option in question.options if option.tag]


def written(tags):
    return [tag for tag in tags if ".computed-" not in tag]


def tags_of(paper):
    return [option.tag for question in paper.questions for option in question.options if option.tag]


def test_under_a_tenth_repeat_in_ten_standard_papers_even_for_one_who_guesses(session):
    shown, rng = [], Random(1)
    for _ in range(10):
        sitting = Sitting.open(session, Plan())
        for index, question in enumerate(sitting.paper.questions):
            if is_concept_skill(question.skill):
                sitting.go(index)
                sitting.pick(rng.randrange(4))
        sitting.submit()
        shown += statements(sitting.paper.questions)
    assert len(shown) > 60
    assert len(shown) - len(set(shown)) < len(shown) / 10


def test_a_paper_avoids_what_a_drill_has_shown_and_brings_back_what_was_misjudged(session):
    session.practise(SKILL, seed=1)
    first = session.drill.problem.tags
    session.skip()
    session.practise(SKILL, seed=2)
    missed, seen = set(written(session.drill.problem.tags)), first | session.drill.problem.tags
    session.skip()
    session.store.record(Moved("run", SKILL, Work(), lessons=NotebookNotes(misjudged=sorted(missed))))
    paper = Sitting.open(session, Plan(questions=2, sources=[SKILL])).paper
    again = seen.intersection(written(tags_of(paper)))
    assert (paper.tailored, len(again), again <= missed) == (True, min(2, len(missed)), True)


def test_drills_go_through_nearly_all_the_statements_before_any_comes_again(session):
    session.practise(SKILL)
    shown = []
    while len(shown) < 0.7 * len(texts.statements("descent")):
        shown += written(session.drill.problem.tags)
        session.next()
    assert len(set(shown)) >= len(shown) - 1


def test_only_the_questions_that_were_visited_are_seen_until_the_paper_is_submitted(session):
    sitting = Sitting.open(session, Plan(questions=3, sources=[SKILL]))
    assert set(session.store.progress().shown) == {option.tag for option in sitting.question.options}
    sitting.submit()
    assert set(session.store.progress().shown) == set(tags_of(sitting.paper))
    session.store.record(SkillReset(SKILL))
    assert session.store.progress().shown == {}


def test_history_changes_only_the_statements_and_not_even_those_when_a_seed_is_given(session):
    Sitting.open(session, Plan(questions=30, seed=5)).submit()
    tailored = Sitting.open(session, Plan()).paper
    held.abandon(session.store, tailored)
    plain = Sitting.open(session, Plan(seed=tailored.seed)).paper
    assert (plain.questions, plain.tailored) == (paper_for(tailored.seed).questions, False)
    worked = [[each for each in paper.questions if not statements([each])] for paper in (tailored, plain)]
    assert worked[0] == worked[1]
