"""Starts and resumes drills, and saves every move made in them."""

from collections.abc import Callable, Sequence, Set
from datetime import date, datetime
from itertools import chain
from random import Random
from time import monotonic

from msgspec import structs

from tutor.engine.answers import Choice
from tutor.errors import InputError
from tutor.practice import problem as problems
from tutor.practice.coach import standing
from tutor.practice.drill import Drill
from tutor.practice.follow_up import Marked
from tutor.practice.levels import level_after
from tutor.practice.problem import Problem
from tutor.problems import files
from tutor.store.folder import Store
from tutor.store.records import Level, Progress, SavedDrill, Tally, Work

_LOOK_AHEAD = 100  # seeds
_LONGEST_PAUSE = 300  # seconds; past this the learner was away, not thinking


def local_now() -> datetime:
    return datetime.now().astimezone()


class Session:
    drill: Drill
    source: str  # the topic or skill that the next problem comes from
    seconds: float  # spent on this drill
    moved_to: Level | None = None  # the skill's level, if this drill changed it

    def __init__(
        self, store: Store, rng: Random, now: Callable[[], datetime] = local_now, ticks: Callable[[], float] = monotonic
    ) -> None:
        """`ticks` counts seconds, and setting the system's time does not move it."""
        self.store, self.rng, self.now, self.ticks = store, rng, now, ticks
        self.fixed_level: Level | None = None  # from the command line; otherwise the coach chooses

    @property
    def today(self) -> date:
        return self.now().date()

    def practise(self, source: str, seed: int | None = None) -> None:
        """Start on a topic or skill. With no seed, its unfinished problem comes first."""
        if seed is None:
            for saved in self.store.unfinished():
                if source in (saved.skill, saved.source) and self.resume(saved):
                    self.source = source
                    return
        self.begin(self.draw(source) if seed is None else problems.draw(source, seed), source)

    def draw(self, source: str, seed: int | None = None, last: Problem | None = None) -> Problem:
        """The first problem from the seed on that suits the learner now."""
        seed = problems.fresh_seed(self.rng) if seed is None else seed
        first, progress = problems.draw(source, seed), self.store.progress()
        missed = {tag for tag in progress.missed if tag.startswith(first.skill)} - (last.tags if last else set())
        begun = first.skill in progress.skills

        def suits(problem: Problem) -> bool:
            repeats = last is not None and problem.key == last.key
            return not repeats and (begun or problem.givens.is_usual()) and bool(problem.tags & missed or not missed)

        later = (problems.draw(first.skill, seed + ahead) for ahead in range(1, _LOOK_AHEAD))
        return next(filter(suits, chain([first], later)), first)

    def begin(self, problem: Problem, source: str = "", level: Level | None = None) -> None:
        """Start a problem, at the step where it was left if it has been begun before."""
        self._open(problem, source or problem.givens.topic(), self.store.drill(problem.key), level)

    def resume(self, saved: SavedDrill) -> bool:
        try:
            self._open(problems.restore(saved.skill, saved.title, saved.givens, saved.seed), saved.source, saved)
        except InputError:
            return False
        return True

    def next(self) -> None:
        self.give_up()
        last = self.drill.problem
        self.begin(self.draw(self.source, None if last.seed is None else last.seed + 1, last), self.source)

    def restart(self) -> None:
        """The same problem again. It has been seen, so it can't prove anything."""
        level = self.drill.level
        seen = bool(self.drill.earned.lines or self.drill.tally().misses)
        self.give_up()
        self._open(self.drill.problem, self.source, None, level)
        self.drill.work.watched |= seen

    def give_up(self) -> None:
        """Drop an unfinished problem. Its misses still count, or skipping would hide them."""
        drill = self.drill
        if drill.step and self.store.drill(drill.problem.key):
            self.store.save(
                lambda progress: self._settle(progress) if drill.tally().misses else None, drill.problem.key
            )

    def submit(self, typed: str) -> None:
        unaided = self.drill.attempt.unaided
        marked = self.drill.submit(typed)
        (step, mark, _), judged = marked[0], None
        if isinstance(choice := step.answer, Choice) and choice.tags and mark.value is not None:
            misjudged = choice.picked(mark.value) ^ choice.picked(self.drill.sheet.value(step))
            judged = (choice.tags, misjudged) if misjudged or unaided else None
        self._save(marked, judged)

    def hint(self) -> None:
        self.drill.hint()
        self._save()

    def go_on(self) -> None:
        self.drill.go_on()
        self._save()

    def break_down(self) -> None:
        self.drill.break_down()
        self._save()

    def pass_on(self) -> None:
        self.drill.pass_on()
        self._save(self.drill.marked)

    def set_aside(self) -> None:
        """Keep the problem for next time, even if nothing has been typed."""
        if self.drill.step:
            self._save()

    def next_level(self) -> None:
        self.drill.set_level(level_after(self.drill.level))
        self.fixed_level = self.fixed_level and self.drill.level
        self._save()

    def _open(self, problem: Problem, source: str, saved: SavedDrill | None, level: Level | None = None) -> None:
        if saved:
            work = saved.work
        else:
            progress = self.store.progress()
            work = Work(level or standing.level_for(progress, problem), watched=standing.seen_lately(progress, problem))
        work.level = self.fixed_level or work.level
        self.drill = Drill(problem, work)
        self.source = source
        self.moved_to = None
        self.seconds = saved.seconds if saved else 0
        self._counted, self._last_move = self.drill.tally(), self.ticks()

    def _settle(self, progress: Progress) -> None:
        self.moved_to = standing.settle(progress, self.drill, self.today)

    def _save(self, marked: Sequence[Marked] = (), judged: tuple[Sequence[str], Set[int]] | None = None) -> None:
        drill = self.drill
        problem = self.drill.problem
        today = self.today
        tally = self.drill.tally()
        gain = Tally(*(a - b for a, b in zip(structs.astuple(tally), structs.astuple(self._counted), strict=True)))
        gain.seconds = min(self.ticks() - self._last_move, _LONGEST_PAUSE)
        self._counted = tally
        self._last_move = self.ticks()
        self.seconds = round(self.seconds + gain.seconds, 1)
        noted = {id: f"{each.step.symbol} = {each.mark.message}" for each in marked for id in each.noted}

        def count(progress: Progress) -> None:
            progress.count(problem.skill, drill.level, today, gain)
            if judged:
                progress.judged(*judged)
            for mistake, message in noted.items():
                progress.note(mistake, problem.skill, today, message)
            if not drill.step:
                self._settle(progress)

        givens = files.to_keys(problem.givens)
        saved = SavedDrill(
            problem.skill, givens, drill.work, self.now(), problem.title, problem.seed, self.source, self.seconds
        )
        self.store.save(count, problem.key, saved if drill.step else None)
