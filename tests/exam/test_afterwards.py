"""What a result says of the reviews to come is what they then do."""

from tests.support.learners import prove_topics
from tutor.practice.coach.choosing import choose
from tutor.practice.exam.afterwards import what_comes_back
from tutor.practice.exam.setter import fixed_plan
from tutor.practice.exam.sitting import Sitting

SAID = "Your reviews will bring back 2 skills that you missed here"


def test_a_missed_skill_comes_back_once_its_lesson_is_done(session, clock):
    sitting = Sitting.open(session, fixed_plan("real-gate"))
    paper = sitting.paper
    paper.responses[0].typed, paper.responses[8].typed = "9", "9"  # the other questions are never seen
    sitting.submit()

    def said():
        return what_comes_back(paper, session.store.progress(), session.today)

    assert said() == f"{SAID}, after their lessons."
    prove_topics(session, ["activations"])
    assert said() == f"{SAID}, 1 of them after a lesson."
    prove_topics(session)
    assert said() == f"{SAID}."
    clock.advance(days=1)
    picks = []
    for _ in range(6):
        picks.append(choose(session.store.progress(), session.today, picks))
    assert {paper.questions[0].skill, paper.questions[8].skill} <= {pick.skill for pick in picks}
