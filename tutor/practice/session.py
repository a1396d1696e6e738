"""A sitting: starts and resumes drills, and saves every move made in them."""

from collections.abc import Callable, Sequence, Set
from datetime import datetime
from random import Random
from time import monotonic

from msgspec import structs

from tutor.engine.answers import Choice
from tutor.engine.marking import Mark
from tutor.errors import InputError
from tutor.practice import problem as problems
from tutor.practice.drill import Drill
from tutor.practice.problem import Problem
from tutor.problems import files
from tutor.store.folder import Store
from tutor.store.records import Progress, SavedDrill, Tally

_LOOK_AHEAD = 100  # seeds
_LONGEST_PAUSE = 300  # seconds; past this the learner was away, not thinking


def local_now() -> datetime:
    return datetime.now().astimezone()


class Session:
    drill: Drill
    source: str  # the topic or skill that the next problem comes from
    seconds: float  # spent on this drill

    def __init__(
        self, store: Store, rng: Random, now: Callable[[], datetime] = local_now, ticks: Callable[[], float] = monotonic
    ) -> None:
        """`ticks` counts seconds, and setting the system's time does not move it."""
        self.store, self.rng, self.now, self.ticks = store, rng, now, ticks

    def practise(self, source: str, seed: int | None = None) -> None:
        """Start on a topic or skill. With no seed, its unfinished problem comes first."""
        if seed is None:
            for saved in self.store.unfinished():
                if source in (saved.skill, saved.source) and self.resume(saved):
                    self.source = source
                    return
        problem = self._draw(source, problems.fresh_seed(self.rng)) if seed is None else problems.draw(source, seed)
        self.begin(problem, source)

    def begin(self, problem: Problem, source: str = "") -> None:
        """Start a problem, at the step where it was left if it has been begun before."""
        self._open(problem, source or problem.givens.topic(), self.store.drill(problem.key))

    def resume(self, saved: SavedDrill) -> bool:
        try:
            self._open(problems.restore(saved.skill, saved.title, saved.givens, saved.seed), saved.source, saved)
        except InputError:
            return False
        return True

    def next(self) -> None:
        """Move on to a new problem, giving up the current one if it is unfinished."""
        if self.drill.step:
            self._discard()
        last = self.drill.problem
        seed = problems.fresh_seed(self.rng) if last.seed is None else last.seed + 1
        self.begin(self._draw(self.source, seed, just_seen=last.tags), self.source)

    def restart(self) -> None:
        self._discard()
        self._open(self.drill.problem, self.source, None)

    def submit(self, typed: str) -> None:
        drill, step = self.drill, self.drill.step
        assert step
        unaided = not (drill.attempt.hints or drill.attempt.misses)
        mark = drill.submit(typed)
        judged = None
        if isinstance(choice := step.answer, Choice) and choice.tags and mark.value is not None:
            misjudged = choice.picked(mark.value) ^ choice.picked(drill.sheet.value(step))
            judged = (choice.tags, misjudged) if misjudged or unaided else None
        self._save(mark, judged)

    def hint(self) -> None:
        self.drill.hint()
        self._save()

    def take_worked_value(self) -> None:
        self.drill.take_worked_value()
        self._save()

    def _draw(self, source: str, seed: int, just_seen: Set[str] = frozenset()) -> Problem:
        """The seed's problem or, for concepts, the next that brings back a missed statement."""
        problem = problems.draw(source, seed)
        due = problem.tags and self.store.progress().missed - just_seen
        if any(tag.startswith(problem.skill) for tag in due):
            later = (problems.draw(problem.skill, seed + ahead) for ahead in range(_LOOK_AHEAD))
            return next((each for each in later if each.tags & due), problem)
        return problem

    def _open(self, problem: Problem, source: str, saved: SavedDrill | None) -> None:
        self.drill, self.source = Drill(problem, saved.attempts if saved else None), source
        self.seconds = saved.seconds if saved else 0
        self._counted, self._last_move = self.drill.tally(), self.now()

    def _discard(self) -> None:
        if self.store.drill(self.drill.problem.key):
            self.store.save(lambda _: None, self.drill.problem.key)

    def _save(self, mark: Mark | None = None, judged: tuple[Sequence[str], Set[int]] | None = None) -> None:
        drill, problem, now = self.drill, self.drill.problem, self.now()
        tally, today = drill.tally(), now.date()
        gain = Tally(*(a - b for a, b in zip(structs.astuple(tally), structs.astuple(self._counted), strict=True)))
        gain.seconds = min(max((now - self._last_move).total_seconds(), 0), _LONGEST_PAUSE)
        self._counted, self._last_move, self.seconds = tally, now, round(self.seconds + gain.seconds, 1)

        def count(progress: Progress) -> None:
            progress.count(problem.skill, "steps", today, gain)
            if judged:
                progress.judged(*judged)
            if mark and gain.misses and mark.mistakes:
                progress.note(mark.mistakes[0], problem.skill, today, mark.message)

        saved = SavedDrill(
            problem.skill,
            files.to_keys(problem.givens),
            drill.attempts,
            now,
            problem.title,
            problem.seed,
            self.source,
            seconds=self.seconds,
        )
        self.store.save(count, problem.key, saved if drill.step else None)
