"""One go at an experiment: the learner's prediction, the runs so far, and what they show."""

import operator
import re
from math import prod
from typing import NamedTuple

from msgspec.structs import replace

from tutor.lab.commentary import score
from tutor.lab.experiments import Experiment, Option, Stage
from tutor.lab.results import Results
from tutor.lab.setup import Setup

_COMPARISONS = {"<": operator.lt, "<=": operator.le, "=": operator.eq, ">=": operator.ge, ">": operator.gt}
_UNUSUAL = "That is not what usually happens here. Change the seed, and run it again."


class Verdict(NamedTuple):
    is_right: bool | None  # None with no prediction, or if the runs did what no option says
    headline: str
    explanation: str
    then: str


class Trial:
    def __init__(self, experiment: Experiment, seed: int | None = None) -> None:
        self.experiment = experiment
        self.seed = experiment.setup_of(experiment.runs[0]).seed if seed is None else seed
        self.prediction: Option | None = None
        self.has_begun = False
        self.at = 0  # which of the runs is on the screen
        self.results: dict[str, Results] = {}  # of those that are over

    @property
    def stage(self) -> Stage:
        return self.experiment.runs[self.at]

    @property
    def setup(self) -> Setup:
        return replace(self.experiment.setup_of(self.stage), seed=self.seed)

    @property
    def is_between_runs(self) -> bool:
        return self.stage.id in self.results and not self.is_over

    @property
    def is_over(self) -> bool:
        return len(self.results) == len(self.experiment.runs)

    def start_again(self, seed: int) -> None:
        self.seed, self.at, self.results = seed, 0, {}

    def outcome(self) -> Option | None:
        """Returns the option that says what the runs did, if one does."""
        return next((option for option in self.experiment.options if all(map(self.holds, option.when))), None)

    def verdict(self) -> Verdict:
        """Nothing in it is taken on trust: the reasons are given only if the runs did what they explain."""
        experiment, outcome, prediction = self.experiment, self.outcome(), self.prediction
        is_right = None if prediction is None or outcome is None else prediction is outcome
        if outcome is None:
            headline = "None of the options quite says what happened."
        elif is_right:
            headline = f"As you predicted: {outcome.text}"
        elif prediction:
            headline = f"Not this time. {outcome.text}"
        else:
            headline = outcome.text
        result = self._filled(experiment.result)
        if outcome is not experiment.usual:
            return Verdict(is_right, headline, result, _UNUSUAL)
        reply = prediction.reply if prediction else ""
        explanation = " ".join(filter(None, [result, self._filled(experiment.why), self._filled(reply)]))
        return Verdict(is_right, headline, explanation, experiment.then)

    def about_the_run(self) -> str:
        """Says what the latest run came to, in the terms of the question."""
        results = self.results[self.stage.id]
        if results.diverged or not self.experiment.each_run:
            return score(results)
        return self._filled(self.experiment.each_run.replace("{run.", f"{{{self.stage.id}."))

    @property
    def follow_up(self) -> str:
        """What the experiment suggests trying next. It is empty unless the runs had the usual outcome."""
        return self.experiment.then if self.is_over and self.outcome() is self.experiment.usual else ""

    def holds(self, condition: str) -> bool:
        """A condition compares two products, as in "a.loss < 0.5 * b.loss"."""
        left, comparison, right = re.split(r" ([<>]=?|=) ", condition)
        return bool(_COMPARISONS[comparison](self._product(left), self._product(right)))

    def _product(self, factors: str) -> float:
        def value(factor: str) -> float:
            run, _, name = factor.partition(".")
            return float(getattr(self.results[run], name) if run in self.results else factor)

        return prod(map(value, factors.split(" * ")))

    def _filled(self, text: str) -> str:
        return re.sub(r"\{(\w+)\.(\w+)\}", lambda match: self.results[match[1]].shown(match[2]), text)
