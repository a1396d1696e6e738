"""Simulated learners, who sit reviews day after day."""

from itertools import pairwise
from random import Random

from tutor.engine.answers import Choice, Witness
from tutor.engine.rework import Rework, path_to
from tutor.engine.suspects import Suspect
from tutor.engine.working import Working
from tutor.practice.coach.review import Review


def right(sheet, step):
    return Working(sheet).text(step, sheet.value(step))


class Expert:
    seconds = 75

    def work(self, session):
        while session.drill.level != "answer":
            session.next_level()
        while step := session.drill.step:
            session.submit(right(session.drill.sheet, step))


class Guesser:
    """Guesses once at everything, at the answer level where luck could count, and then gives the problem up."""

    seconds, rng = 20, Random(1)

    def work(self, session):
        while session.drill.level != "answer":
            session.next_level()
        while (step := session.drill.step) and not session.drill.tally().misses:
            if isinstance(step.answer, Choice):
                count = self.rng.choice([1, 2, 2, 3]) if step.answer.many else 1
                session.submit("".join(self.rng.sample(step.answer.letters, count)))
            elif isinstance(step.answer, Witness):
                session.submit(self.rng.choice(["impossible", "1, 1, -1.5", "1, 1, -0.5"]))
            else:
                session.submit(self.rng.choice(["0", "1", "-1", "2", "0.500"]) if step.answer.numeric else "2, 3")


class Misled:
    """Makes one mistake wherever it applies, and gets through at the second try."""

    seconds = 75

    def __init__(self, mistake):
        self.mistake = mistake

    def work(self, session):
        drill = session.drill
        sheet = drill.sheet
        while step := drill.step:
            if drill.level == "example":
                session.go_on()
                continue
            rework = Rework(sheet, path_to(sheet, [step], drill.earned.numbers), drill.earned.numbers)
            made = [(at, each) for at in rework.path for each in at.mistakes if each.id == self.mistake]
            value = (Suspect(made).applied_to(rework) if made else rework).outcome(step)
            if drill.awaits_yes_or_no:
                session.submit("y" if drill.attempt.possible == self.mistake else "n")
                continue
            if drill.asking:
                page = Suspect(made).applied_to(rework) if made else rework
                session.submit(Working(sheet).text(drill.asking, page[drill.asking.id]))
                continue
            again = drill.attempt.misses or drill.marked or value is None or isinstance(step.answer, Choice)
            session.submit(right(sheet, step) if again else Working(sheet).text(step, value))


def sit(session, clock, learner):
    review, met = Review(session), []
    review.start()
    while not review.over:
        clock.advance(seconds=learner.seconds)
        met.append(review.puzzle.task.problem if review.puzzle else session.drill.problem)
        if puzzle := review.puzzle:
            puzzle.point(puzzle.task.wrong_line)
            puzzle.correct(right(puzzle.task.sheet, puzzle.task.step))
        else:
            learner.work(session)
        review.advance()
    assert all(pick.why for pick in review.picks)
    assert all(one.skill != next.skill for one, next in pairwise(met))
    clock.advance(days=1)
    return met
