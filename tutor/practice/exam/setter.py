"""Sets a paper."""

from collections.abc import Sequence
from datetime import datetime
from random import Random
from secrets import token_hex
from typing import NamedTuple

from tutor import texts
from tutor.errors import InputError, quoted, suggestion
from tutor.practice import problem as problems
from tutor.practice.exam.options import PLACES
from tutor.practice.exam.questions import pose
from tutor.store.papers import KINDS, SECONDS_A_MARK, Kind, Paper, Question, Response
from tutor.store.records import Progress
from tutor.topics import PAST_PAPERS, TOPICS, skill_ids

MOST_QUESTIONS, MOST_MINUTES = 65, 600
CUSTOM = "Custom paper"
_LIKELY_MARKS = 1.3  # for a question, on average
_UNTRIED = 0.65
_WEAKEST = 8  # skills
_PATIENCE = 60  # problems drawn in search of a kind that the paper still lacks


class Plan(NamedTuple):
    title: str = "Standard paper"
    questions: int = 15
    sources: Sequence[str] = ()  # topics or skills; none for all
    minutes: float | None = None  # by default 1.8 a mark, times `stretch`
    stretch: float = 1
    seed: int | None = None

    @property
    def likely_minutes(self) -> int:
        return round(self.questions * _LIKELY_MARKS * SECONDS_A_MARK * self.stretch / 60)

    def checked(self) -> "Plan":
        if not 1 <= self.questions <= MOST_QUESTIONS:
            raise InputError(f"questions: expected 1 to {MOST_QUESTIONS}")
        if self.minutes is not None and not 0 < self.minutes <= MOST_MINUTES:
            raise InputError(f"minutes: expected more than 0, and {MOST_MINUTES} at most")
        for source in self.sources:
            if not problems.source_named(source):
                hint = suggestion(source.lower(), [*TOPICS, PAST_PAPERS]) or " `nn-tutor topics` lists them."
                raise InputError(f"{quoted(source)} is not a topic or a skill.{hint}")
        return self


def presets(progress: Progress) -> dict[str, Plan]:
    return {
        "sprint": Plan("Sprint", 5),
        "standard": Plan(),
        "long": Plan("Long paper", 30),
        PAST_PAPERS: Plan("Past papers ★", 10, [PAST_PAPERS]),
        "weak": Plan("Weak skills", 10, _weakest(progress)),
    }


def _weakest(progress: Progress) -> list[str]:
    """An untried skill ranks below a sound one and above a shaky one; real papers' shapes break ties."""

    def standing(skill: str) -> tuple[float, bool]:
        record = progress.skills.get(skill)
        return _UNTRIED if not record or record.standing is None else record.standing, not texts.skill(skill).paper

    return sorted(skill_ids(), key=standing)[:_WEAKEST]


def set_paper(plan: Plan, seed: int, now: datetime) -> Paper:
    rng, questions = Random(f"paper {seed}"), list[Question]()
    named = {skill for source in plan.sources for skill in skill_ids(source.strip().lower())}
    weights = {skill: _weight(skill) for skill in skill_ids() if skill in named or not named}
    seen: set[str] = set()  # problems, and the statements in them
    place, failures = rng.choice(PLACES), 0
    while len(questions) < plan.questions:
        lacking: set[Kind] = set(KINDS) - {question.kind for question in questions}
        must_mix = plan.questions >= len(KINDS) and plan.questions - len(questions) <= len(lacking)
        skill = rng.choices(list(weights), list(weights.values()))[0]
        problem = problems.draw(skill, problems.fresh_seed(rng))
        marks = {problem.key, *problem.tags}
        kinds = lacking if must_mix and failures < _PATIENCE else KINDS
        if marks & seen or not (question := pose(problem, rng, kinds, place)):
            failures += 1
            weights[skill] /= 2 if marks & seen else 1.1  # it is running out, or suits exams poorly
            if failures > 5 * _PATIENCE:
                raise InputError(
                    f"those skills ran out after {len(questions)} different questions; add a topic, or ask for fewer"
                )
            place = rng.choice(PLACES) if failures > 2 * _PATIENCE else place
            continue
        questions.append(question)
        seen |= marks
        weights[skill] /= 5  # so that a skill seldom comes twice
        # A place waits until an MCQ can take it, or keys would favour the places that are easy to arrange.
        place, failures = rng.choice(PLACES) if question.ranked else place, 0
    rng.shuffle(questions)
    questions.sort(key=lambda question: question.marks)
    seconds = (
        plan.minutes * 60 if plan.minutes else SECONDS_A_MARK * plan.stretch * sum(each.marks for each in questions)
    )
    id = f"{now:%Y%m%d-%H%M%S}-{token_hex(3)}"
    return Paper(id, plan.title, seed, now, max(round(seconds), 1), questions, [Response() for _ in questions])


def _weight(skill: str) -> float:
    return 4 if texts.skill(skill).paper else 1.5 if skill.endswith(".concepts") else 1
