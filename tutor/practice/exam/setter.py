"""Sets a paper."""

from collections.abc import Iterator, Sequence
from datetime import datetime
from functools import partial
from random import Random
from secrets import token_hex
from typing import NamedTuple

from tutor import texts
from tutor.errors import InputError, quoted, suggestion
from tutor.practice import fixed_sets
from tutor.practice import problem as problems
from tutor.practice.exam.blueprint import Slot, blueprint, deal, in_order
from tutor.practice.exam.forms import Form, forms_of
from tutor.practice.exam.rules import never_asked
from tutor.practice.presets import FRESH_PAPERS
from tutor.practice.skills import is_concept_skill
from tutor.store.papers import SECONDS_A_MARK, Paper, Question, Response
from tutor.store.records import Progress
from tutor.topics import BEYOND_GATE, PAST_PAPERS, TOPICS, gate_skill_ids, load, skill_ids
from tutor.topics.history import NO_HISTORY, History
from tutor.words import counted

MOST_QUESTIONS, MOST_MINUTES = 65, 600
CUSTOM = "Custom paper"
_UNTRIED = 0.65  # the standing that a skill is taken to have until it is tried
_WEAKEST = 8  # skills
_PATIENCE = 150  # problems drawn for one question, before its skill is taken to have run out
_ONE_RETURNS_IN = 11  # statements of a full paper may be a misjudged one, so that under a tenth are repeats


class Plan(NamedTuple):
    title: str = "Standard paper"
    questions: int = 15
    sources: Sequence[str] = ()  # topics or skills; none for all
    minutes: float | None = None  # by default 1.8 a mark, times `stretch`
    stretch: float = 1
    seed: int | None = None
    fixed: str = ""  # the name of a fixed set, whose questions it has in place of fresh ones

    @property
    def skills(self) -> list[str]:
        named = {skill for source in self.sources for skill in skill_ids(source.strip().lower())}
        return [skill for skill in skill_ids() if skill in named] or gate_skill_ids()

    @property
    def slots(self) -> Sequence[Slot]:
        """Its blueprint, which is the same for every seed."""
        if self.fixed:
            return [Slot(each.skill, Form(each.kind, each.marks)) for each in fixed_sets.load(self.fixed).questions]
        return blueprint(tuple(self.skills), self.questions)

    @property
    def marks(self) -> int:
        return sum(slot.form.marks for slot in self.slots)

    @property
    def spread(self) -> str:
        """The topics of its questions, in a few words."""
        topics = {slot.topic for slot in self.slots}
        return "all topics" if topics >= set(TOPICS) - set(BEYOND_GATE) else counted(len(topics), "topic")

    def seconds_for(self, marks: int) -> int:
        return max(round(self.minutes * 60 if self.minutes else SECONDS_A_MARK * self.stretch * marks), 1)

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
    sprint, standard, long, past_papers, weak = FRESH_PAPERS
    return {
        sprint: Plan("Sprint", 5),
        standard: Plan(),
        long: Plan("Long paper", 30),
        past_papers: Plan("Past papers ★", 10, [PAST_PAPERS]),
        weak: Plan("Weak skills", 10, _weakest(progress)),
        **{name: fixed_plan(name) for name in fixed_sets.NAMES},
    }


def fixed_plan(name: str) -> Plan:
    fixed = fixed_sets.load(name)
    return Plan(fixed.title, len(fixed.questions), fixed=name)


def _weakest(progress: Progress) -> list[str]:
    """Returns the skills with the lowest standings. In a tie, those that real papers have set come first."""

    def standing(skill: str) -> tuple[float, bool]:
        record = progress.skills.get(skill)
        share = _UNTRIED if not record or record.standing is None else record.standing
        return share, not texts.skill(skill).paper

    return sorted(filter(forms_of, gate_skill_ids()), key=standing)[:_WEAKEST]


def history_for(plan: Plan, progress: Progress) -> History:
    """Returns the statements seen and misjudged. A chosen seed gets no history, so it gives everyone the same paper."""
    return History(progress.shown, progress.missed) if plan.seed is None else NO_HISTORY


def set_paper(plan: Plan, seed: int, now: datetime, history: History = NO_HISTORY) -> Paper:
    """The history changes only which statements are shown. All else follows from the plan and the seed."""
    if plan.fixed:
        questions = [each.on_a_paper() for each in fixed_sets.load(plan.fixed).questions]
    else:
        questions = _fresh_questions(plan, seed, history)
    id = f"{now:%Y%m%d-%H%M%S}-{token_hex(3)}"
    seconds = plan.seconds_for(sum(each.marks for each in questions))
    paper = Paper(id, plan.title, seed, now, seconds, questions, [Response() for _ in questions])
    known = {tag.rpartition(".")[0] for tag in (*history.shown, *history.missed)}  # skills
    paper.tailored = not plan.fixed and any(question.skill in known for question in questions)
    return paper


def _fresh_questions(plan: Plan, seed: int, history: History) -> list[Question]:
    rng = Random(f"paper {seed}")
    slots = in_order(deal(plan.slots, plan.skills, rng), rng)
    returns = sum(is_concept_skill(slot.skill) for slot in slots)  # one misjudged statement for each concept question
    if not plan.sources and plan.questions >= Plan().questions:
        returns = 4 * returns // _ONE_RETURNS_IN
    maker = _Maker(history, returns)
    questions: list[Question] = []
    for number, slot in enumerate(slots):
        own_rng = Random(f"paper {seed} question {number}")
        neighbours = {each.skill for each in questions[-1:]} | {each.skill for each in slots[number + 1 : number + 2]}
        question = maker.question(slot, own_rng)
        if not question:
            others = (maker.question(each, own_rng) for each in _stand_ins(slot, plan.skills, neighbours))
            question = next(filter(None, others), None)
        if not question:
            raise InputError(f"those skills ran out after {number} different questions; add a topic, or ask for fewer")
        questions.append(question)
    return questions


def _stand_ins(slot: Slot, skills: Sequence[str], neighbours: set[str]) -> list[Slot]:
    """Returns replacements for a skill that has run out: others that give the same form, from its own topic first."""
    others = [Slot(skill, slot.form) for skill in skills if skill != slot.skill and skill not in neighbours]
    return sorted((each for each in others if each.form in forms_of(each.skill)), key=lambda s: s.topic != slot.topic)


class _Maker:
    """Makes one paper's questions, with no problem or statement twice. Only this needs the engine."""

    def __init__(self, history: History, returns: int) -> None:
        from tutor.topics.concepts import Picker

        self._picker = Picker(history, returns)
        self._used: set[str] = set()  # the keys of problems

    def question(self, slot: Slot, rng: Random) -> Question | None:
        from tutor.practice.exam.questions import pose

        for problem in self._problems(slot, rng):
            if problem.key not in self._used and (question := pose(problem, rng, *slot.form, never_asked(slot.skill))):
                self._used.add(problem.key)
                return question
        return None

    def _problems(self, slot: Slot, rng: Random) -> Iterator[problems.Problem]:
        from tutor.practice.exam.questions import may_carry

        skill, (kind, marks) = slot
        title = texts.skill(skill).title
        is_wanted = partial(may_carry, kind=kind, marks=marks, never=never_asked(skill))
        for _ in range(_PATIENCE):
            if not is_concept_skill(skill):
                if drawn := load(skill).draw_if(problems.fresh_seed(rng), is_wanted):
                    yield problems.Problem(skill, title, *drawn)
            elif givens := self._picker.question(slot.topic, rng, many=kind == "MSQ"):
                yield problems.Problem(skill, title, givens, givens.build())
