"""The ways in which a printed problem can be made again, and how each is packed into one number."""

from typing import NamedTuple
from zlib import crc32

from tutor.practice import fixed_sets
from tutor.practice.exam.setter import MOST_QUESTIONS
from tutor.topics import PAST_PAPERS, TOPICS, skill_ids

FINGERPRINTS = 2**20
LONG_FINGERPRINTS = 2**42  # a file has no seed, which leaves room for this

# The first field says which recipe it is. These numbers are on printed pages, so they must keep their meaning.
_SKILL_MARKS = 128
_FILE, _FIXED_PROBLEM, _FRESH_PAPER, _FIXED_PAPER = range(_SKILL_MARKS, _SKILL_MARKS + 4)
_FORMS = _SKILL_MARKS + 8
_SETS = 8
_NO_MORE_SOURCES, _ANOTHER_SOURCE = 0, 1


class Drawn(NamedTuple):
    skill_mark: int  # a few skills may share it; the fingerprint tells them apart
    seed: int


class FromFile(NamedTuple):
    """Its fingerprint is all that there is to find it by."""


class FromSet(NamedTuple):
    name: str
    at: int


class OnPaper(NamedTuple):
    at: int  # the question
    seed: int = 0
    questions: int = 0
    sources: tuple[str, ...] = ()
    fixed: str = ""


Recipe = Drawn | FromFile | FromSet | OnPaper


def skill_mark(skill: str) -> int:
    """Returns a skill's number in a code. It comes from the skill's id, so a new skill spoils no printed code."""
    return crc32(skill.encode()) % _SKILL_MARKS


def pack(recipe: Recipe, fingerprint: int) -> int:
    """Packs fields, each a value and a size, into one number.

    The last has no limit, so a large seed makes a long code.
    """
    mark = (fingerprint % FINGERPRINTS, FINGERPRINTS)
    match recipe:
        case Drawn():
            fields, last = [(recipe.skill_mark, _FORMS), mark], _without_a_sign(recipe.seed)
        case FromFile():
            fields, last = [(_FILE, _FORMS)], fingerprint % LONG_FINGERPRINTS
        case FromSet():
            fields, last = [(_FIXED_PROBLEM, _FORMS), mark, (fixed_sets.NAMES.index(recipe.name), _SETS)], recipe.at
        case OnPaper() if recipe.fixed:
            fields, last = [(_FIXED_PAPER, _FORMS), mark, (fixed_sets.NAMES.index(recipe.fixed), _SETS)], recipe.at
        case OnPaper():
            fields = [(_FRESH_PAPER, _FORMS), mark, (recipe.questions - 1, MOST_QUESTIONS)]
            fields.append((recipe.at, recipe.questions))
            for source in recipe.sources:
                fields += [(_ANOTHER_SOURCE, 2), (_sources().index(source), len(_sources()))]
            fields.append((_NO_MORE_SOURCES, 2))
            last = _without_a_sign(recipe.seed)
    for value, size in reversed(fields):
        last = last * size + value
    return last


def unpack(number: int) -> tuple[Recipe, int]:
    """Returns the recipe and the fingerprint. Raises LookupError if this release has no such recipe."""

    def take(size: int) -> int:
        nonlocal number
        number, value = divmod(number, size)
        return value

    form = take(_FORMS)
    if form == _FILE:
        return FromFile(), number
    fingerprint = take(FINGERPRINTS)
    if form < _SKILL_MARKS:
        return Drawn(form, _with_its_sign(number)), fingerprint
    if form in (_FIXED_PROBLEM, _FIXED_PAPER):
        name = fixed_sets.NAMES[take(_SETS)]
        return FromSet(name, number) if form == _FIXED_PROBLEM else OnPaper(number, fixed=name), fingerprint
    if form != _FRESH_PAPER:
        raise LookupError(form)
    questions = take(MOST_QUESTIONS) + 1
    at, sources = take(questions), []
    while take(2) == _ANOTHER_SOURCE:
        sources.append(_sources()[take(len(_sources()))])
    return OnPaper(at, _with_its_sign(number), questions, tuple(sources)), fingerprint


def _sources() -> list[str]:
    return [PAST_PAPERS, *TOPICS, *skill_ids()]


def _without_a_sign(seed: int) -> int:
    """0, −1, 1, −2 and so on become 0, 1, 2, 3."""
    return 2 * seed if seed >= 0 else -2 * seed - 1


def _with_its_sign(number: int) -> int:
    half, is_negative = divmod(number, 2)
    return -half - 1 if is_negative else half
