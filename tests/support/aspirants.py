"""Simulated students who learn and forget, on their way to an exam.

The model shares nothing with the plan but the list of skills and what each needs. The plan counts problems and minutes.
Here each skill has a hidden strength, which rises with practice, and fades by a power law that spaced success slows.
No problem is drawn: only its outcome and its time are, and they go through the store's own rules.
The students have no fixed misconceptions, and gain nothing from reading the formulas.
"""

from datetime import date, timedelta
from random import Random
from statistics import fmean
from typing import NamedTuple

from tutor import texts
from tutor.practice.coach.choosing import LessonPick, Pick, choose, choose_without_a_plan
from tutor.practice.coach.course import needs, needs_lesson
from tutor.practice.plan.papers import paper_for
from tutor.practice.plan.planner import StudyPlan
from tutor.practice.plan.timetable import FORMULA_MINUTES
from tutor.practice.skills import topic_id
from tutor.store.events import Ended, ExamAnswer, Outcome, PageTurned, PaperSubmitted, RoundEnded, TimeRead
from tutor.store.fold import drills, lessons, papers, reviews
from tutor.store.papers import PaperState, Response
from tutor.store.rating import is_ready
from tutor.store.records import Goal, PaperRecord, Progress
from tutor.topics import PAST_PAPERS, gate_skill_ids, skill_ids

EXAM_DAY = date(2027, 2, 6)
DAYS_MISSED = 0.2
LEVELS = ["example", "steps", "layers", "answer"]
SUPPORT = {"steps": 0.35, "layers": 0.2, "answer": 0, "exam": 0}  # the share of what is unknown that a level supplies
TEACHES = {"example": 0.7, "steps": 1, "layers": 1, "answer": 1, "exam": 0.7}
SECONDS = {"example": 80, "steps": 150, "layers": 120, "answer": 100, "exam": 130, "lesson": 600}


class Ability(NamedTuple):
    known: float  # at the start
    learns: float  # the share of what is unknown that one problem teaches
    keeps: float  # days; after this many, 71% of a new skill is left
    slips: float
    slowness: float


STRONG, WEAK = Ability(0.3, 0.35, 8, 0.04, 0.8), Ability(0.05, 0.17, 3, 0.1, 1.3)


class Mind:
    def __init__(self, ability, rng, today):
        self.rng = rng
        self.ability = Ability(*(value * rng.lognormvariate(0, 0.2) for value in ability))
        self.ease = {skill: rng.lognormvariate(0, 0.3) for skill in gate_skill_ids()}
        self.strength = {skill: min(self.ability.known * ease, 0.9) for skill, ease in self.ease.items()}
        self.keeps = dict.fromkeys(self.ease, self.ability.keeps)
        self.seen_on, self.lessons = dict.fromkeys(self.ease, today), set()

    def recall(self, skill, day):
        return self.strength[skill] * (1 + (day - self.seen_on[skill]).days / self.keeps[skill]) ** -0.5

    def chance(self, skill, level, day):
        recall = self.recall(skill, day)
        return (recall + SUPPORT[level] * (1 - recall)) * (1 - self.ability.slips)

    def seconds(self, level, recall=0.5):
        return SECONDS[level] * self.ability.slowness * (1.4 - 0.8 * recall) * self.rng.lognormvariate(0, 0.3)

    def take_lesson(self, topic):
        self.lessons.add(topic)
        for skill in skill_ids(topic):
            self.strength[skill] += 0.6 * self.ability.learns * (1 - self.strength[skill])
        return self.seconds("lesson")

    def work(self, skill, level, day):
        """Gives whether it was right, and its seconds."""
        recall = self.recall(skill, day)
        right = level != "example" and self.rng.random() < self.chance(skill, level, day)
        footing = fmean([self.recall(each, day) for each in needs(skill)] or [1])
        rate = self.ability.learns * self.ease[skill] * TEACHES[level] * (0.6 + 0.4 * footing)
        rate = min(rate * (1 if topic_id(skill) in self.lessons else 0.5), 0.8)
        relearnt = (recall + self.strength[skill]) / 2  # what has faded comes back more easily
        self.strength[skill] = relearnt + rate * (1 - relearnt)
        if right:
            self.keeps[skill] *= 1.05 + 1.5 * min((day - self.seen_on[skill]).days / self.keeps[skill], 1)
        self.seen_on[skill] = day
        for other in skill_ids(topic_id(skill)):
            self.strength[other] += 0.08 * rate * (1 - self.strength[other]) * (other != skill)
        return right, self.seconds(level, recall)


class Aspirant:
    """The same seed gives the same mind, minutes and missed days, whichever way they study."""

    def __init__(self, ability, days, seed, exam_day=EXAM_DAY):
        rng = Random(f"{ability} {days} {seed}")
        self.today = exam_day - timedelta(days)
        self.progress = Progress(exam_day=exam_day, goal=Goal.GATE, daily_minutes=(20, 30, 45)[seed % 3])
        self.missed = {self.today + timedelta(day) for day in range(days) if rng.random() < DAYS_MISSED}
        self.mind, self.rng = Mind(ability, rng, self.today), rng
        self.seconds_owed = self.seconds_studied = 0  # what one day runs over by, the next is short of
        self.picks = []

    def live_a_day(self, way):
        if self.today not in self.missed:
            self.seconds_owed += 60 * self.progress.round_minutes
            self.picks = []
            if way is by_the_plan:
                self._do_what_the_plan_adds()
            while self.seconds_owed > 0:
                self._take(way(self))
            reviews.end_round(self.progress, RoundEnded(day=self.today))
        self.today += timedelta(1)

    def score(self, skills):
        """The share of marks to expect today, with no guessing."""
        return fmean(self.mind.chance(skill, "exam", self.today) for skill in skills)

    def stars_ready(self):
        return fmean(is_ready(self.progress.skills.get(skill), self.today) for skill in skill_ids(PAST_PAPERS))

    def _spend(self, seconds):
        self.seconds_owed -= seconds
        self.seconds_studied += seconds

    def _do_what_the_plan_adds(self):
        plan = StudyPlan(self.progress, self.today)
        if mock := plan.mock_to_sit:
            self._sit(self._questions_of(mock, plan))
        if plan.timetable.has_formulas(self.today):
            drills.add_reading_time(self.progress, TimeRead(60 * FORMULA_MINUTES, day=self.today))
            self._spend(60 * FORMULA_MINUTES)

    def _questions_of(self, mock, plan):
        paper = paper_for(mock, plan)
        if paper.fixed:
            return skill_ids(PAST_PAPERS)
        skills = paper.skills
        counts = [4 if texts.skill(skill).paper else 1 for skill in skills]
        return self.rng.sample(skills, min(paper.questions, sum(counts)), counts=counts)

    def _sit(self, skills):
        answers = [ExamAnswer(at, skill, *self.mind.work(skill, "exam", self.today)) for at, skill in enumerate(skills)]
        state = PaperState({at: Response() for at in range(len(skills))}, 0, 0, 0, "")
        record = PaperRecord(self.today, "Mock", 3 * sum(each.right for each in answers), len(skills), len(skills))
        papers.submit(self.progress, PaperSubmitted(str(self.today), state, record, answers, day=self.today))
        self._spend(sum(each.seconds for each in answers))

    def _take(self, pick):
        progress, today = self.progress, self.today
        if isinstance(pick, LessonPick):
            seconds = self.mind.take_lesson(pick.topic)
            lessons.turn_page(progress, PageTurned(pick.topic, done="all", finished=True, seconds=seconds, day=today))
        else:
            self.picks.append(pick)
            seconds = self._work(pick.skill)
        reviews.record_on(progress, today).seconds += seconds
        self._spend(seconds)

    def _work(self, skill):
        """Levels and scores follow docs/coach.md. One miss in three is bad enough to move the skill down."""
        record, has_steps = self.progress.skills.get(skill), not skill.endswith(".concepts")
        has_met_it = record and (record.proved_on or record.by_level.keys() - {"exam"})
        level = "answer" if not has_steps else record.level if has_met_it else "example"
        right, seconds = self.mind.work(skill, level, self.today)
        at = LEVELS.index(level)
        if level == "example":
            outcome = Outcome(finished=True, level="steps")
        elif right:
            outcome = Outcome(finished=True, score=1, proved=level == "answer", level=LEVELS[min(at + 1, 3)])
        elif level == "answer":
            outcome = Outcome(finished=True, score=0, level="layers")
        else:
            outcome = Outcome(finished=True, score=0.3, level=LEVELS[max(at - (self.rng.random() < 1 / 3), 1)])
        for tally in self.progress.tallies_for(skill, level, self.today):
            tally.seconds += seconds
        drills.end(self.progress, Ended("", skill, outcome, in_review=True, day=self.today))
        if level == "example":  # the store does not count a watched example as a problem
            for tally in self.progress.tallies_for(skill, "steps", self.today):
                tally.problems -= 1
        return seconds


def by_the_plan(student):
    return choose(student.progress, student.today, student.picks)


def by_the_coach(student):
    """It still knows the date, and brings every skill due in the last six days."""
    return choose_without_a_plan(student.progress, student.today, student.picks)


def at_random(student):
    """Any skill, after its topic's lesson."""
    skill = student.rng.choice(gate_skill_ids())
    return LessonPick(topic_id(skill), "") if needs_lesson(student.progress, topic_id(skill)) else Pick(skill, "")
