"""Starts and resumes drills, and saves every move made in them."""

from collections.abc import Callable, Sequence
from datetime import date
from itertools import chain
from operator import attrgetter
from random import Random
from time import monotonic
from typing import TYPE_CHECKING

from tutor.errors import InputError, printable
from tutor.practice import problem as problems
from tutor.practice.coach import standing
from tutor.practice.levels import LEVELS, level_after, level_on_paper
from tutor.practice.problem import Problem
from tutor.practice.run import Run, copy_of, left_unfinished, unfinished
from tutor.store.drills import Level, SavedDrill, Work
from tutor.store.events import Ended, NotebookNotes, Outcome
from tutor.store.folder import Store
from tutor.topics.history import History

if TYPE_CHECKING:  # home has a session but no drill, and starts sooner without the engine
    from tutor.practice.drill import Drill
    from tutor.practice.follow_up import Marked

_LOOK_AHEAD = 100  # seeds
# What a saved problem can raise, if it is from another release or has been altered.
UNUSABLE = (InputError, LookupError, NotImplementedError)


class Session:
    drill: "Drill"
    run: Run
    source: str  # the topic or skill that the next problem comes from
    moved_to: Level | None = None  # the skill's level, if this drill changed it

    def __init__(self, store: Store, rng: Random, ticks: Callable[[], float] = monotonic) -> None:
        """`ticks` counts seconds, and setting the system's time does not move it."""
        self.store, self.rng, self.ticks = store, rng, ticks
        self.fixed_level: Level | None = None  # from the command line; otherwise the coach chooses

    @property
    def today(self) -> date:
        return self.store.today

    @property
    def seconds(self) -> float:
        """The time spent on this drill."""
        return self.run.seconds

    def practise(self, source: str, seed: int | None = None) -> None:
        """Start on a topic or skill. With no seed, its unfinished problem comes first."""
        if seed is None:
            for saved in unfinished(self.store):
                posed = saved.posed
                if source in (posed.skill, posed.source) and not posed.planted and self.resume(saved):
                    self.source = source
                    return
        self.begin(self.draw(source) if seed is None else problems.draw(source, seed), source)

    def draw(self, source: str, seed: int | None = None, last: Problem | None = None) -> Problem:
        """The first problem from the seed on that suits the learner now."""
        seed = problems.fresh_seed(self.rng) if seed is None else seed
        first, progress = problems.draw(source, seed), self.store.progress()
        begun = first.skill in progress.skills

        def suits(problem: Problem) -> bool:
            return (last is None or problem.key != last.key) and (begun or problem.givens.is_usual())

        later = (problems.draw(first.skill, seed + ahead) for ahead in range(1, _LOOK_AHEAD))
        suitable = filter(suits, chain([first], later))
        if first.tags:  # what was misjudged a moment ago waits for one question
            history = History(progress.shown, progress.missed - (last.tags if last else set()))
            return history.most_wanted(suitable, attrgetter("tags"), first.skill) or first
        return next(suitable, first)

    def begin(self, problem: Problem, source: str = "", level: Level | None = None) -> None:
        """Start a problem, at the step where it was left if it has been begun before."""
        source = source or problem.givens.topic()
        saved = left_unfinished(self.store, problem.key)
        if saved and self.resume(saved):
            self.source = source
        else:
            self._open(problem, source, None, level)

    def begin_from_paper(self, problem: Problem, source: str = "") -> None:
        """Starts a problem at the level that asks for its printed boxes, whatever the learner's level in its skill."""
        level, usual = level_on_paper(problem.sheet), standing.level_for(self.store.progress(), problem)
        self.begin(problem, source, level)
        self.run.note_that_it_is_from_paper()
        if self.drill.level != level and not (self.fixed_level or self.drill.work.passed):  # it was begun before
            self.set_level(level)
        if LEVELS.index(usual) > LEVELS.index(self.drill.level):  # so the extra steps don't lower that level
            self.drill.work.opened_from = usual

    def resume(self, saved: SavedDrill) -> bool:
        posed = saved.posed
        try:
            problem = problems.restore(posed.skill, posed.title, posed.givens, posed.seed)
            problem = problem.having([*saved.work.attempts, *saved.work.told, saved.work.reached])
            self._open(problem, problems.source_named(posed.source) or problem.givens.topic(), saved)
        except UNUSABLE:
            self.put_away(saved)
            return False
        if not self.drill.step:  # two machines have each done a part of it
            self._save()
        return True

    def put_away(self, saved: SavedDrill) -> None:
        """Ends an unfinished problem that can't be opened, so that it is reported only once."""
        self.store.record(Ended(saved.run, saved.posed.skill, Outcome(), passed=saved.work.passed))
        name = printable(saved.posed.title or saved.posed.skill)
        self.store.news = f"The unfinished problem “{name}” can't be opened, so it is set aside."

    def next(self) -> None:
        self.skip()
        last = self.drill.problem
        self.begin(self.draw(self.source, None if last.seed is None else last.seed + 1, last), self.source)

    def restart(self) -> None:
        """Begins the same problem again. If any of it has been seen, it can no longer prove the skill."""
        drill = self.drill
        in_review = self.run.in_review and drill.step is not None
        tally = drill.tally()
        seen = bool(drill.earned.lines or tally.steps or tally.misses or tally.hints or drill.work.watched)
        self._give_up(skipped=False)
        self._open(drill.problem, self.source, None, drill.level)
        self.run.in_review = in_review
        if seen:
            self.drill.work.watched = True
            self.run.set_aside()  # or leaving and coming back would make it a fresh problem

    def skip(self) -> None:
        self._give_up(skipped=True)

    def submit(self, typed: str) -> None:
        from tutor.engine.answers import Choice

        unaided = self.drill.attempt.unaided
        marked = self.drill.submit(typed)
        lessons = _notes(marked)
        step, mark, _ = marked[0]
        if isinstance(choice := step.answer, Choice) and choice.tags and mark.value is not None:
            misjudged = choice.picked(mark.value) ^ choice.picked(self.drill.sheet.value(step))
            if misjudged or unaided:
                lessons.judge(choice.tags, misjudged)
        self._save(typed, lessons)

    def hint(self) -> None:
        self.drill.hint()
        self._save()

    def ask_why(self) -> None:
        self.drill.ask_why()
        self._save()

    def show_the_value(self) -> None:
        self.drill.show_the_value()
        self._save()

    def go_on(self) -> None:
        self.drill.go_on()
        self._save()

    def break_down(self) -> None:
        self.drill.break_down()
        self._save()

    def pass_on(self) -> None:
        self.drill.pass_on()
        self._save(lessons=_notes(self.drill.marked))

    def set_aside(self) -> None:
        if self.drill.step:
            self.run.set_aside()

    def next_level(self) -> None:
        self.set_level(level_after(self.drill.level))

    def set_level(self, level: Level) -> None:
        self.drill.set_level(level)
        if self.fixed_level:
            self.fixed_level = self.drill.level
        self._save()

    def _open(self, problem: Problem, source: str, saved: SavedDrill | None, level: Level | None = None) -> None:
        from tutor.practice.drill import Drill

        if saved:
            work = copy_of(saved.work)
        else:
            progress = self.store.progress()
            work = Work(level or standing.level_for(progress, problem), watched=standing.seen_lately(progress, problem))
        work.level = self.fixed_level or work.level
        self.drill = Drill(problem, work)
        self.run = Run(self.store, self.ticks, saved.posed if saved else problem.posed(source), work, saved)
        self.source, self.moved_to = source, None

    def _give_up(self, *, skipped: bool) -> None:
        if self.drill.step:
            self.run.give_up(standing.outcome(self.store.progress(), self.drill, self.today, skipped=skipped))

    def _finish(self) -> Outcome:
        drill = self.drill
        outcome = standing.outcome(self.store.progress(), drill, self.today)
        self.moved_to = outcome.level if outcome.level != drill.level and drill.has_steps else None
        return outcome

    def _save(self, typed: str = "", lessons: NotebookNotes | None = None) -> None:
        outcome = None if self.drill.step else self._finish
        repeats_a_step = self.run.record(typed, lessons or None, outcome)
        if repeats_a_step:
            self.drill.remark = "You have done that step in another terminal too. It counts once."


def _notes(marked: Sequence["Marked"]) -> NotebookNotes:
    return NotebookNotes({id: f"{each.step.symbol} = {each.mark.message}" for each in marked for id in each.noted})
