"""Ways to answer a paper with no working. A guesser sees a question's skill, type, stem and options, but no key.

It returns the answers that it would choose among at random, so its score is an expectation and not one sample.
"""

import math
import re
from collections import Counter
from itertools import combinations
from statistics import fmean
from typing import NamedTuple

from tests.support.exams import whole_stem
from tutor.practice.exam.stems import Stem

CHANCE = {"MCQ": 1 / 4, "MSQ": 1 / 15, "NAT": 0}
EVERY_SET = [each for size in (1, 2, 3, 4) for each in combinations(range(4), size)]
NUMBER = r"(?<![\w.])-?\d+(?:\.\d+)?(?:e-?\d+)?"
_ABSOLUTE = r"\b(always|never|every|all|any|only|must|cannot|exactly|no)\b"
_HEDGED = r"\b(can|may|might|some|sometimes|often|usually|possible)\b"
_NEGATED = r"\b(not|no|never|cannot|without|neither)\b"


class Seen(NamedTuple):
    skill: str
    kind: str
    stem: str
    options: list[str]
    last_key: tuple = ()  # of the question with options that came before it, which the candidate may have solved

    @property
    def wants_the_false_one(self):
        return "FALSE" in self.stem

    @property
    def is_of_facts(self):
        """Each of its options is true or false by itself, so one who remembers which knows the subject."""
        return self.skill.endswith((".concepts", "activations.claims", "separability.computable"))

    @property
    def shape(self):
        """What it asks for, whatever its numbers."""
        return self.skill, re.sub(rf"{NUMBER}|[−₀-₉]", "", " ".join(self.stem.split(". ")[-2:]))


class Item(NamedTuple):
    seen: Seen
    key: tuple  # the right options, or the ends of a NAT's range

    def is_right(self, answer):
        return self.key[0] <= answer <= self.key[1] if self.seen.kind == "NAT" else answer == self.key

    def score(self, answers):
        """A guesser with no opinion picks any option, or leaves a NAT blank."""
        return fmean(map(self.is_right, answers)) if answers else CHANCE[self.seen.kind]

    def truths(self):
        """Each option's text, and whether it is a true thing to say."""
        return [(text, (at in self.key) != self.seen.wants_the_false_one) for at, text in enumerate(self.seen.options)]


def items_of(papers):
    items = []
    for paper in papers:
        last_key = ()
        for question in paper.questions:
            seen = Seen(question.skill, question.kind, whole_stem(question), Stem(question).options, last_key)
            if accepted := question.accepted:
                items.append(Item(seen, (float(accepted.low), float(accepted.high))))
            else:
                last_key = tuple(question.keys)
                items.append(Item(seen, last_key))
    return items


def numbers(text):
    return [float(each) for each in re.findall(NUMBER, text.replace("−", "-"))]


def words(text):
    return set(re.findall(r"[^\W\d]+", text.lower()))


def best(sizes):
    return [(at,) for at, size in enumerate(sizes) if math.isclose(size, max(sizes), abs_tol=1e-9)]


def above_the_rest(sizes):
    """For an MSQ: the options that score over the mean."""
    chosen = tuple(at for at, size in enumerate(sizes) if size > fmean(sizes) + 1e-9)
    return [chosen] if chosen else []


# What can be measured of options that are values. Each takes a list of numbers for each option, and the stem's numbers.


def _in_common(values, _):
    return [sum(a == b for other in values for a, b in zip(own, other, strict=True)) for own in values]


def _related(values, _):
    sizes = [abs(own[0]) for own in values]
    ratios = (2, 0.5, 10, 0.1)
    return [sum(math.isclose(a, ratio * b, rel_tol=0.01) for b in sizes for ratio in ratios) for a in sizes]


OF_VALUES = {
    "first value": lambda values, _: [own[0] for own in values],
    "last value": lambda values, _: [own[-1] for own in values],
    "size": lambda values, _: [sum(map(abs, own)) for own in values],
    "distance from the mean": lambda values, _: [abs(own[0] - fmean(each[0] for each in values)) for own in values],
    "distance from the others": lambda values, _: [sum(math.dist(own, each) for each in values) for own in values],
    "gap to the nearest": lambda values, _: [sorted(math.dist(own, each) for each in values)[1] for own in values],
    "values in common": _in_common,
    "doubles and halves": _related,
    "significant digits": lambda values, _: [
        sum(len(f"{abs(x):f}".replace(".", "").strip("0")) for x in own) for own in values
    ],
    "whole numbers": lambda values, _: [sum(x == int(x) for x in own) for own in values],
    "signs in common": lambda values, _: _in_common([[x < 0 for x in own] for own in values], _),
    "values from 0 to 1": lambda values, _: [sum(0 <= x <= 1 for x in own) for own in values],
    "negative values": lambda values, _: [sum(x < 0 for x in own) for own in values],
    "zeros": lambda values, _: [own.count(0) for own in values],
    "numbers from the stem": lambda values, given: [sum(x in given for x in own) for own in values],
}


def _of_values(measure):
    def sizes(seen):
        values = list(map(numbers, seen.options))
        if any(words(re.sub(NUMBER, "", text)) for text in seen.options) or len(set(map(len, values))) > 1:
            return [0] * 4
        return measure(values, numbers(seen.stem)) if values[0] else [0] * 4

    return sizes


def _cue(pattern):
    """It counts for a statement's truth, so it is turned round where the false one is wanted."""
    return lambda seen: [
        len(re.findall(pattern, text, re.IGNORECASE)) * (-1 if seen.wants_the_false_one else 1) for text in seen.options
    ]


MEASURES = {name: _of_values(measure) for name, measure in OF_VALUES.items()} | {
    "length": lambda seen: list(map(len, seen.options)),
    "length, for truth": _cue("."),
    "words in common": lambda seen: [
        sum(len(words(own) & words(each)) for each in seen.options if each is not own) for own in seen.options
    ],
    "words from the stem": lambda seen: [len(words(own) & words(seen.stem)) for own in seen.options],
    "absolute words": _cue(_ABSOLUTE),
    "hedging words": _cue(_HEDGED),
    "negations": _cue(_NEGATED),
    "doubling": _cue(r"\b(doubl|twice|halv)"),
    "digits": _cue(r"\d"),
    "reasons and conditions": _cue(r"\b(because|since|so|if|when|unless|although|but)\b"),
    "minus signs": _cue("−"),
    "symbols in common": lambda seen: [
        sum((Counter(own) & Counter(each)).total() / len(own + each) for each in seen.options) for own in seen.options
    ],
}


def _by_measure(measure, sign, pick):
    return lambda seen: pick([sign * size for size in measure(seen)])


def _by_rank(ranks):
    def guess(seen):
        sizes = MEASURES["first value"](seen)
        return [(at,) for rank in ranks for at in range(4) if sizes[at] == sorted(sizes)[rank]]

    return guess


def _measured(pick):
    return {
        f"{extreme}: {name}": _by_measure(measure, sign, pick)
        for name, measure in MEASURES.items()
        for extreme, sign in (("most", 1), ("least", -1))
    }


def _letters(chosen):
    return "".join("ABCD"[at] for at in chosen)


_CONSTANTS = (0, 1, -1, 0.5, -0.5, 0.25, 0.1, 2, -2, 3, 4, 10)
FIXED = {
    "MCQ": {f"always {_letters([at])}": lambda _, at=at: [(at,)] for at in range(4)}
    | {"second smallest": _by_rank([1]), "second largest": _by_rank([2]), "a middle value": _by_rank([1, 2])}
    | _measured(best),
    "MSQ": {f"always {_letters(each)}": lambda _, each=each: [each] for each in EVERY_SET}
    | {f"any {n} options": lambda _, n=n: [each for each in EVERY_SET if len(each) == n] for n in (1, 2, 3)}
    | _measured(above_the_rest),
    "NAT": {f"always {value}": lambda _, value=value: [value] for value in _CONSTANTS}
    | {
        "any number from the stem": lambda seen: numbers(seen.stem),
        "the stem's first number": lambda seen: numbers(seen.stem)[:1],
        "the stem's last number": lambda seen: numbers(re.sub(r"\d decimal places", "", seen.stem))[-1:],
        "the stem's largest number": lambda seen: sorted(numbers(seen.stem))[-1:],
    },
}
