"""How the marker treats simulated learners, beside two fixed tolerances.

python -m tests.benchmarks.marking [PROBLEMS] [SEED]
"""

import sys
from collections import defaultdict
from itertools import product
from random import Random

from tests.support.networks import random_network
from tests.support.paper import STYLES, Learner
from tests.support.sheets import SKILLS
from tutor.engine.marking import Marker
from tutor.problems.files import from_keys, to_keys

# The skills that the simulated learner knows how to work.
PAPER_SKILLS = [id for id in SKILLS if id.startswith(("forward", "backprop")) and "concepts" not in id]

HONEST_STEPS = "Honest, every step: marked wrong"
HONEST_LAST = "Honest, last value only: marked wrong"
STEP_PASSED = "Mistake at its own step: marked right"
STEP_NAMED = "Mistake at its own step: named"
FINAL_PASSED = "Mistake, final answer only: marked right"
FINAL_NAMED = "Mistake, final answer only: named"
SLIP_NAMED = "Slip of 5 to 50% at a step: given a name"
FINAL_SLIP_NAMED = "Slip of 5 to 50% in a final answer: given a name"
SLIP_PASSED = "Slip of 5 to 50%: marked right"
THREE_SHORT = "Rounding each step to 3 decimals: asked for more"

# Each measure's target, as a test of its rate; None where there is no target.
TARGETS = {
    HONEST_STEPS: ("0", lambda rate: rate == 0),
    HONEST_LAST: ("0", lambda rate: rate == 0),
    STEP_PASSED: ("0", lambda rate: rate == 0),
    STEP_NAMED: ("≥ 98%", lambda rate: rate >= 0.98),
    FINAL_PASSED: ("< 2%", lambda rate: rate < 0.02),
    FINAL_NAMED: ("≥ 90%", lambda rate: rate >= 0.9),
    SLIP_NAMED: ("< 10%", lambda rate: rate < 0.1),
    FINAL_SLIP_NAMED: ("< 10%", lambda rate: rate < 0.1),
    SLIP_PASSED: None,
    THREE_SHORT: ("0, if generated", lambda rate: rate == 0),
}
FIXED = {
    "±0.01": lambda typed, exact: abs(typed - exact) <= 0.01,
    "1%": lambda typed, exact: abs(typed - exact) <= abs(exact) / 100,
}


class Trial:
    """Counts outcomes over a set of problems: `seen[measure][marker]` is a list of booleans."""

    def __init__(self, rng):
        self.rng, self.seen, self.failures = rng, defaultdict(lambda: defaultdict(list)), defaultdict(list)

    def rate(self, measure, marker="nn-tutor"):
        outcomes = self.seen[measure][marker]
        return sum(outcomes) / len(outcomes) if outcomes else None

    def run(self, keys):
        self.keys, self.sheet = keys, from_keys(keys).build()
        self.exact = Learner().work(keys)
        self.steps = [step for step in self.sheet.asked if step.id in self.exact]
        for places, truncates, style in product((2, 3, 4), (False, True), STYLES):
            self._honest(Learner(places, truncates, style))
        for places in (3, 4):
            self._mistaken(places, truncates=self.rng.random() < 0.25)
            self._slipping(Learner(places))

    def _work(self, learner):
        try:
            return learner.work(self.keys)
        except (ArithmeticError, ValueError):  # rounding or a mistake led to ln 0: there is nothing to type
            return None

    def _note(self, measure, outcome, step, typed, fixed=None, context=None):
        self.seen[measure]["nn-tutor"].append(outcome)
        if outcome != measure.endswith(": named"):
            self.failures[measure].append((self.keys, step.id, typed, context))
        for name, accepts in FIXED.items() if fixed is not None else ():
            self.seen[measure][name].append(accepts(typed, self.exact[step.id]) == fixed)

    def _marker_before(self, step, learner, values):
        marker = Marker(self.sheet)
        for earlier in self.steps[: self.steps.index(step)]:
            marker.enter(earlier, learner.text(values[earlier.id]))
        return marker

    def _honest(self, learner):
        if (values := self._work(learner)) is None:
            return
        marker, last = Marker(self.sheet), self.rng.choice(self.sheet.ask)
        for step in self.steps:
            verdict = marker.enter(step, learner.text(values[step.id])).verdict
            self._note(HONEST_STEPS, verdict not in ("right", "imprecise"), step, values[step.id], False, repr(learner))
            if (learner.places, learner.truncates, learner.style) == (3, False, "between"):
                self._note(THREE_SHORT, verdict != "right", step, values[step.id])
        verdict = Marker(self.sheet).mark(last, learner.text(values[last.id])).verdict
        self._note(HONEST_LAST, verdict not in ("right", "imprecise"), last, values[last.id], False, repr(learner))

    def _mistaken(self, places, truncates):
        honest = Learner(places, truncates)
        if (right := self._work(honest)) is None:
            return
        covered = {step.id for step in self.sheet.covered}
        chances = [chance for chance in honest.chances if chance[1] in covered]
        for mistake, at in self.rng.sample(chances, min(len(chances), 6)):
            everywhere = self.rng.random() < 0.3
            learner = Learner(places, truncates, mistake=mistake, at="" if everywhere else at)
            if (values := self._work(learner)) is None:
                continue

            def changed(step, values=values):
                """Neither the honest learner's digits nor a rounding of the right value, a tie going either way."""
                gaps = (abs(values[step.id] - each[step.id]) for each in (honest.uncut, self.exact))
                return values[step.id] != right[step.id] and min(gaps) > 0.5001 / 10**places

            step = next((step for step in self.steps if at in (step.id, step.copies)), None)
            if step and changed(step) and not everywhere:
                mark = self._marker_before(step, honest, right).mark(step, learner.text(values[step.id]))
                self._note(STEP_PASSED, mark.verdict == "right", step, values[step.id], True, repr(learner))
                self._note(STEP_NAMED, mistake in mark.mistakes, step, values[step.id], None, repr(learner))
            if finals := list(filter(changed, self.sheet.ask)):
                final = self.rng.choice(finals)
                mark = Marker(self.sheet).mark(final, learner.text(values[final.id]))
                self._note(FINAL_PASSED, mark.verdict == "right", final, values[final.id], True, repr(learner))
                self._note(FINAL_NAMED, mistake in mark.mistakes, final, values[final.id], None, repr(learner))

    def _slipping(self, learner):
        if (values := self._work(learner)) is None:
            return
        for measure, steps in ((SLIP_NAMED, self.steps), (FINAL_SLIP_NAMED, self.sheet.ask)):
            for step in self.rng.choices(steps, k=3):
                slipped = learner.cut(
                    self.exact[step.id] * (1 + self.rng.choice((-1, 1)) * self.rng.uniform(0.05, 0.5))
                )
                if slipped not in (values[step.id], learner.cut(self.exact[step.id])):
                    marker = self._marker_before(step, learner, values) if measure == SLIP_NAMED else Marker(self.sheet)
                    mark = marker.mark(step, learner.text(slipped))
                    self._note(measure, bool(mark.mistakes), step, slipped, None, mark.mistakes)
                    self._note(SLIP_PASSED, mark.verdict == "right", step, slipped, True)


def generated(count, seed):
    trial, skills = Trial(Random(seed)), [SKILLS[id] for id in PAPER_SKILLS]
    for number in range(count):
        trial.run(to_keys(skills[number % len(skills)].draw(seed * 100_000 + number)[0]))
    return trial


def unfiltered(count, seed):
    trial = Trial(Random(seed))
    for _ in range(count):
        trial.run(random_network(trial.rng))
    return trial


def missed_targets(trial, *, is_generated):
    measures = [measure for measure, target in TARGETS.items() if target and (is_generated or measure != THREE_SHORT)]
    return [measure for measure in measures if not TARGETS[measure][1](trial.rate(measure))]


def main(count=300, seed=1):
    missed = []
    for name, trial in (
        ("Generated problems", generated(count, seed)),
        ("Unfiltered networks", unfiltered(count, seed)),
    ):
        print(f"\n| {name} | Values | nn-tutor | Target | ±0.01 | 1% |\n|---|--:|--:|--:|--:|--:|")
        for measure, target in TARGETS.items():
            outcomes = trial.seen[measure]["nn-tutor"]
            ours = f"{trial.rate(measure):.2%}" if any(outcomes) else "0"
            fixed = " | ".join("" if (rate := trial.rate(measure, each)) is None else f"{rate:.1%}" for each in FIXED)
            print(f"| {measure} | {len(outcomes):,} | {ours} | {target[0] if target else ''} | {fixed} |")
        missed += [f"{name}: {measure}" for measure in missed_targets(trial, is_generated=name.startswith("Gen"))]
    print("\nMissed: " + "; ".join(missed) if missed else "\nAll targets met.")
    return int(bool(missed))


if __name__ == "__main__":
    sys.exit(main(*map(int, sys.argv[1:])))
