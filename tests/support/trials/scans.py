"""Values that move away from the exact one, whose verdict should never improve."""

import math
from decimal import ROUND_CEILING, ROUND_FLOOR, Decimal
from itertools import pairwise

from tests.support.paper.digits import WIDE, as_decimal
from tests.support.trials import measures
from tests.support.trials.trial import Example
from tutor.engine.marking import Marker

RANKS = {"right": 2, "imprecise": 1}  # anything else is 0
DENSE = 20  # so many units of the last decimal are tried one by one
GROWTH = 1.35  # of the distance, from then on
REACH = 0.3  # of the exact value


def try_scans(trial):
    """Scans one step with nothing typed before it, and one with the earlier steps typed."""
    steps = [step for step in trial.steps if step.answer.continuous]
    if not steps or not (page := trial.careful_page(trial.rng.choice([3, 4]))):
        return
    scan_both_sides(trial, trial.rng.choice(steps), Marker(trial.sheet), [], page)
    chosen = trial.rng.choice(steps)
    scan_both_sides(trial, *next(place for place in trial.walk(page) if place[0] is chosen), page)


def outwards(exact, places, side):
    """Yields values with so many decimals, on one side of the exact value, nearest first."""
    unit = Decimal(1).scaleb(-places)
    nearest = as_decimal(exact).quantize(unit, ROUND_CEILING if side > 0 else ROUND_FLOOR, WIDE)
    distance = 0
    while distance < DENSE or distance * unit <= REACH * abs(exact):
        yield nearest + side * distance * unit
        distance = distance + 1 if distance < DENSE else math.ceil(distance * GROWTH)


def scan_both_sides(trial, step, marker, earlier, page):
    exact, places = trial.exact[step.id], trial.rng.choice([2, 3, 4])
    for side in (1, -1):
        marks = [(value, marker.mark(step, f"{value:f}")) for value in outwards(exact, places, side)]
        # A softmax's exponentials have other right values, with one logit subtracted from each.
        verdicts = [(value, mark.verdict) for value, mark in marks if not (mark.mistakes or mark.other_route)]
        better = [pair for pair in pairwise(verdicts) if RANKS.get(pair[1][1], 0) > RANKS.get(pair[0][1], 0)]
        changes = "; ".join(f"{near:f} is {worse}, but {far:f} is {best}" for (near, worse), (far, best) in better)
        example = Example(trial.source, [*earlier, f"{step.id}=…"], page, f"{changes} (exact {exact:.7g})")
        trial.results.note(measures.SCAN_ORDERED, not better, example)
