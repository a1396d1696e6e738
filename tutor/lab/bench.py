"""The lab as the learner has it: a set-up, its run, any experiment, and whether it is running."""

from math import floor, inf
from time import perf_counter

from tutor.lab.data import Table
from tutor.lab.experiments import Experiment
from tutor.lab.results import results_of
from tutor.lab.setup import Setup
from tutor.lab.training import Ending, Run
from tutor.lab.trial import Trial

# Most of a boundary forms early, so a watched run begins slowly and gains speed. These are in epochs a second.
_FIRST_PACE = 4
_FIRST_PACE_OF_A_PERCEPTRON = 1
_GAIN_AN_EPOCH = 0.25
_MOST_PACE = 300
_LONGEST_GAP = 0.25  # seconds; a run that was held up does not race to catch up


class Bench:
    def __init__(self, setup: Setup, file: Table | None = None, *, full_speed: bool = False) -> None:
        self.setup, self.file, self.full_speed = setup, file, full_speed
        self.trial: Trial | None = None
        self.is_running = False
        self._has_moved_on = False  # from an experiment that is over, by changing a setting
        self._new_run(setup)

    @property
    def guide(self) -> Trial | None:
        """The experiment, as long as the set-up is the one that it speaks of."""
        return self.trial if self.trial and not self._has_moved_on and self._is_the_same_as(self.trial.setup) else None

    @property
    def last_epoch(self) -> float:
        """The epoch at which an experiment ends this run. It is infinite if no experiment is waiting for the run."""
        guide = self.guide
        return guide.stage.epochs if guide and guide.stage.id not in guide.results else inf

    def begin(self, experiment: Experiment, seed: int | None = None) -> None:
        self.trial = Trial(experiment, seed)
        self.is_running = self._has_moved_on = False
        self._new_run(self.trial.setup)

    def leave_the_experiment(self, setup: Setup) -> None:
        self.trial, self.is_running = None, False
        self._new_run(setup)

    def predict(self, option: int) -> None:
        assert self.trial
        self.trial.prediction = self.trial.experiment.options[option]
        self.start()

    def change(self, setup: Setup) -> None:
        """A change of η, the batch or λ keeps the weights of a run that is under way. Any other starts it again."""
        trial, guide = self.trial, self.guide
        if guide and setup.seed != self.setup.seed:
            guide.start_again(setup.seed)
            self._new_run(guide.setup)
            return
        # An experiment's run and a perceptron's result can be compared only with a run from the same start.
        is_to_be_compared = trial is not None and not self._has_moved_on
        is_finished = self.run.ending in (Ending.DIVERGED, Ending.CONVERGED)
        if setup.can_take_over_from(self.setup) and not (is_to_be_compared or is_finished):
            self.setup = setup
            self.run.adjust(setup)
        else:
            self._new_run(setup)
        if trial and trial.is_over:
            self._has_moved_on = True
        elif trial:
            trial.results.pop(trial.stage.id, None)  # that run has gone, and must be made again

    def restart(self) -> None:
        """An experiment goes back to its first run, unless it is over and the learner has changed its settings."""
        if (trial := self.trial) and (self.guide or not trial.is_over):
            trial.start_again(trial.seed)
            self.setup = trial.setup
        self._new_run(self.setup)

    def _new_run(self, setup: Setup) -> None:
        self.setup = setup
        self.run = Run(setup, self.file)
        self._due = 0.0  # the progress that a watched run should have made by now

    def start(self) -> None:
        self._make_ready()
        self.is_running = True
        self._due = self.run.progress
        self._last_worked = perf_counter()

    def pause(self) -> None:
        self.is_running = False

    def one_epoch(self) -> None:
        self.pause()
        self._make_ready()
        self.run.train_until(floor(self.run.progress) + 1)
        self.after_training()

    def one_update(self) -> None:
        self.pause()
        self._make_ready()
        self.run.step()
        self.after_training()

    def work(self, seconds: float) -> None:
        """Trains for up to that long, or as far as a watched run's pace allows."""
        now = perf_counter()
        self._due = min(self._due, self.run.progress + 1) + self._pace() * min(now - self._last_worked, _LONGEST_GAP)
        self._last_worked = now
        self.run.train_until(min(inf if self.full_speed else self._due, self.last_epoch), now + seconds)
        self.after_training()

    def after_training(self) -> None:
        """Call it after any training. It pauses a run that has ended, and gives an experiment its results.

        An experiment's run goes on to its last epoch, even if it has settled.
        """
        run, guide, last_epoch = self.run, self.guide, self.last_epoch
        if guide and last_epoch < inf:
            if run.ending is Ending.SETTLED:
                run.go_on()
            if run.ending or run.epoch >= last_epoch:
                guide.results[guide.stage.id] = results_of(run)
                self.pause()
        if run.ending:
            self.pause()

    def _make_ready(self) -> None:
        """Prepares for more training: moves to an experiment's next run, or starts a diverged run again."""
        if guide := self.guide:
            guide.has_begun = True
            if guide.is_between_runs:
                guide.at += 1
                self._new_run(guide.setup)
        if self.run.ending is Ending.DIVERGED:
            self._new_run(self.setup)
        self.run.go_on()

    def _is_the_same_as(self, setup: Setup) -> bool:
        return setup.suited_to(self.run.table.task) == self.run.setup

    def _pace(self) -> float:
        first = _FIRST_PACE_OF_A_PERCEPTRON if self.run.setup.perceptron else _FIRST_PACE
        return min(first + _GAIN_AN_EPOCH * self.run.epoch, _MOST_PACE)
