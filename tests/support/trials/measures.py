"""What is measured about the marker, and the target for each measure."""

import operator
from collections import defaultdict
from statistics import fmean
from typing import NamedTuple

COMPARISONS = {"<": operator.lt, ">": operator.gt, "≥": operator.ge, "=": operator.eq}


class Measure(NamedTuple):
    name: str
    comparison: str = ""  # empty where there is no target
    target: float = 0
    wanted: bool = False  # whether the outcome that is counted is the good one

    def is_met_by(self, rate):
        return not self.comparison or (rate is not None and COMPARISONS[self.comparison](rate, self.target))


WRONG_TEXTBOOK = Measure("Honest, textbook route, three digits or more: marked wrong", "=", 0)
WRONG_ANY_ROUTE = Measure("Honest, any route, three digits or more: marked wrong", "<", 0.001)
WRONG_TWO_TEXTBOOK = Measure("Honest, textbook route, two decimals: marked wrong")
WRONG_TWO_ANY_ROUTE = Measure("Honest, any route, two decimals: marked wrong")
SENT_BACK = Measure("Honest, any route, three digits or more: sent back for more digits", "<", 0.04)
SENT_BACK_PLAIN = Measure("Honest, rounding each step to three decimals: sent back for more digits")
HONEST = (WRONG_TEXTBOOK, WRONG_ANY_ROUTE, WRONG_TWO_TEXTBOOK, WRONG_TWO_ANY_ROUTE, SENT_BACK, SENT_BACK_PLAIN)

STEP_PASSED = Measure("Known mistake at its own step: marked right", "=", 0)
STEP_NAMED = Measure("Known mistake at its own step: named", ">", 0.98, wanted=True)
STEP_SURE = Measure("Known mistake at its own step: stated for sure", wanted=True)
FINAL_PASSED = Measure("Known mistake in a final answer: marked right", "=", 0)
FINAL_NAMED = Measure("Known mistake in a final answer: named", ">", 0.98, wanted=True)
FINAL_SURE = Measure("Known mistake in a final answer: stated for sure", wanted=True)
PAIR_NAMED = Measure("Two known mistakes in a final answer: both named", "≥", 0.7, wanted=True)
MISTAKES = (STEP_PASSED, STEP_NAMED, STEP_SURE, FINAL_PASSED, FINAL_NAMED, FINAL_SURE, PAIR_NAMED)

SLIP_EXPLAINED = Measure("Single-term slip at its own step: explained", "≥", 0.8, wanted=True)
OTHER_SLIP_EXPLAINED = Measure("Other slip at its own step: given an explanation")
SLIP_MISNAMED = Measure("Any slip at its own step: given a sure cause that is untrue")
SLIP_MISPLACED = Measure("Any slip in a final answer: blamed for sure on the wrong step", "<", 0.01)
FAR_PASSED = Measure("Slip of 10 to 50%: marked right")
FAR_IMPRECISE = Measure("Slip of 10 to 50%: marked imprecise")
SLIPS = (SLIP_EXPLAINED, OTHER_SLIP_EXPLAINED, SLIP_MISNAMED, SLIP_MISPLACED, FAR_PASSED, FAR_IMPRECISE)

STEP_REACHED = Measure("Wrong final answer in a drill: first wrong step reached", "=", 1, wanted=True)
SCAN_ORDERED = Measure("Scan away from the exact value: the verdict never improves", "=", 1, wanted=True)

MEASURES = (*HONEST, *MISTAKES, *SLIPS, STEP_REACHED, SCAN_ORDERED)
QUESTIONS = "Questions to reach the first wrong step, on average"


class Results:
    """The outcomes over a set of problems, with an example for each bad one."""

    def __init__(self):
        self.outcomes = defaultdict(list)
        self.failures = defaultdict(list)
        self.questions = []  # how many each drill asked
        self.allowances = []  # and log₂(steps) + 2 for each
        self.routes_taken = set()

    def note(self, measure, outcome, example):
        self.outcomes[measure].append(outcome)
        if outcome != measure.wanted:
            self.failures[measure].append(example)

    def rate(self, measure):
        return fmean(self.outcomes[measure]) if self.outcomes[measure] else None

    def missed_targets(self, measures=MEASURES):
        missed = [measure.name for measure in measures if not measure.is_met_by(self.rate(measure))]
        return missed + [QUESTIONS] * (sum(self.questions) > sum(self.allowances))
