"""A paper's blueprint: how many questions it has of each type, mark and topic. It does not depend on the seed."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from math import ceil
from random import Random
from typing import NamedTuple, TypeVar

from tutor import texts
from tutor.errors import InputError
from tutor.practice.exam.forms import Form, forms_of
from tutor.practice.skills import is_concept_skill, topic_id
from tutor.store.papers import Kind

T = TypeVar("T")

# In these shares, 65 questions carry 100 marks, as in the real exam. A tie goes to the one that is listed first.
_KIND_SHARES: dict[Kind, float] = {"NAT": 2, "MCQ": 2, "MSQ": 1}
_MARK_SHARES: dict[Kind, dict[int, float]] = {"NAT": {2: 1, 1: 1}, "MCQ": {1: 1, 2: 1}, "MSQ": {2: 2, 1: 1}}
_ALWAYS_SET = "backprop", Form("NAT", 2)  # numerical backpropagation
_SET_BY_GATE, _OF_STATEMENTS = 4, 2  # times as likely as another skill
_ONCE_USED = 5  # times less likely, so that a skill seldom comes twice
_MOST_OF_STATEMENTS = 6  # questions in one topic, while it has other skills to ask about
_AMPLE = 2  # the weight of the skills that can fill a slot; a lone plain skill would be in every paper
_DEALS = 20
_TRADES = 10  # that are tried, for each slot


class Slot(NamedTuple):
    """The place of one question."""

    skill: str
    form: Form

    @property
    def topic(self) -> str:
        return topic_id(self.skill)


@cache
def blueprint(named: tuple[str, ...], questions: int) -> Sequence[Slot]:
    """Each slot takes the type, then the marks, the topic and the skill that are furthest behind their shares."""
    skills = [skill for skill in named if forms_of(skill)]
    if not skills:
        raise InputError("those skills have no question that suits a paper; add a topic")
    topic_shares = {
        topic: sum(weight(skill) for skill in skills if topic_id(skill) == topic) for topic in map(topic_id, skills)
    }
    slots: list[Slot] = []
    for _ in range(questions):
        free = _with_room(skills, slots, questions)
        forms = {form for skill in free for form in forms_of(skill)}
        kind = _furthest_behind(_KIND_SHARES, {form.kind for form in forms}, (slot.form.kind for slot in slots))
        marks = _furthest_behind(
            _MARK_SHARES[kind],
            {form.marks for form in forms if form.kind == kind},
            (slot.form.marks for slot in slots if slot.form.kind == kind),
        )
        form = Form(kind, marks)
        able = [skill for skill in free if form in forms_of(skill)]
        topic = _topic_for(form, able, topic_shares, slots)
        if not slots and form == _ALWAYS_SET[1] and _ALWAYS_SET[0] in map(topic_id, able):
            topic = _ALWAYS_SET[0]
        shares = {skill: weight(skill) for skill in able if topic_id(skill) == topic}
        slots.append(Slot(_furthest_behind(shares, set(shares), (slot.skill for slot in slots)), form))
    return slots


def deal(plan: Sequence[Slot], skills: Sequence[str], rng: Random) -> list[Slot]:
    """One paper's slots. Each topic keeps its questions and marks, but has other skills and perhaps other types."""
    for _ in range(_DEALS):
        if dealt := _with_fresh_skills(_with_types_swapped(plan, skills, rng), skills, rng):
            return dealt
    return list(plan)


def in_order(slots: Sequence[Slot], rng: Random) -> list[Slot]:
    """Shuffles the slots. The 1-mark questions come first, as far as that lets no skill come twice running."""
    left = sorted(rng.sample(slots, len(slots)), key=lambda slot: slot.form.marks)
    ordered: list[Slot] = []
    while left:
        ((commonest, count),) = Counter(slot.skill for slot in left).most_common(1)
        if 2 * count > len(left):  # it needs every other place from here on
            fitting = [slot for slot in left if slot.skill == commonest]
        else:
            fitting = [slot for slot in left if not ordered or slot.skill != ordered[-1].skill]
        ordered.append(fitting[0])
        left.remove(fitting[0])
    return ordered


def weight(skill: str) -> float:
    if texts.skill(skill).paper:
        return _SET_BY_GATE
    return _OF_STATEMENTS if is_concept_skill(skill) else 1


def _topic_for(form: Form, able: Sequence[str], shares: Mapping[str, float], slots: Sequence[Slot]) -> str:
    """Returns the topic that is furthest behind its share.

    A topic's share counts for less if few of its skills give the form, or if it has many slots of these marks.
    """
    supply: dict[str, float] = defaultdict(float)
    for skill in able:
        supply[topic_id(skill)] += weight(skill)
    alike = Counter(slot.topic for slot in slots if slot.form.marks == form.marks)
    eased = {topic: shares[topic] * min(supply[topic], _AMPLE) / (1 + alike[topic]) for topic in supply}
    return _furthest_behind(eased, set(eased), (slot.topic for slot in slots))


def _furthest_behind(shares: Mapping[T, float], allowed: set[T], so_far: Iterable[T]) -> T:
    """Returns the allowed choice that is furthest behind its share, by Sainte-Laguë's method for sharing out seats."""
    counts = Counter(so_far)
    return max((each for each in shares if each in allowed), key=lambda each: shares[each] / (2 * counts[each] + 1))


def _with_room(skills: Sequence[str], slots: Sequence[Slot], questions: int) -> list[str]:
    """Returns the skills that can take another question.

    One with over half of them would have to come twice running.
    """
    counts = Counter(slot.skill for slot in slots)
    apart = [skill for skill in skills if counts[skill] < ceil(questions / 2)] or list(skills)
    return [skill for skill in apart if not is_concept_skill(skill) or counts[skill] < _MOST_OF_STATEMENTS] or apart


def _with_types_swapped(plan: Sequence[Slot], skills: Sequence[str], rng: Random) -> list[tuple[str, Form]]:
    """The topic and form of each slot, once those of equal marks have traded types at random.

    A topic tends to get a type that many of its skills give, so that no one skill is set in every paper.
    """
    supply: dict[tuple[str, Form], float] = defaultdict(float)
    for skill in skills:
        for form in forms_of(skill):
            supply[topic_id(skill), form] += weight(skill)
    topics, forms = [slot.topic for slot in plan], [slot.form for slot in plan]
    first_movable = 1 if (topics[0], forms[0]) == _ALWAYS_SET else 0
    movable = range(first_movable, len(plan))
    for _ in range(_TRADES * len(movable)):
        one, other = rng.choices(movable, k=2)
        before = supply[topics[one], forms[one]] * supply[topics[other], forms[other]]
        after = supply[topics[one], forms[other]] * supply[topics[other], forms[one]]
        if forms[one].marks == forms[other].marks and rng.random() * (before + after) < after:
            forms[one], forms[other] = forms[other], forms[one]
    return list(zip(topics, forms, strict=True))


def _with_fresh_skills(places: Sequence[tuple[str, Form]], skills: Sequence[str], rng: Random) -> list[Slot] | None:
    """Draws a skill for each topic and form. Returns None if some place is left with no skill that has room."""
    usable = [skill for skill in skills if forms_of(skill)]
    weights, slots = {skill: weight(skill) for skill in usable}, list[Slot]()
    for topic, form in places:
        free = _with_room(usable, slots, len(places))
        if not (able := [skill for skill in free if topic_id(skill) == topic and form in forms_of(skill)]):
            return None
        (skill,) = rng.choices(able, [weights[each] for each in able])
        weights[skill] /= _ONCE_USED
        slots.append(Slot(skill, form))
    return slots
