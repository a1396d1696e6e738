"""One go at one problem, with each move recorded in the journal. Two terminals may have the same run open."""

from collections.abc import Callable
from itertools import chain
from socket import gethostname

from msgspec.structs import replace

from tutor.store.drills import Attempt, Posed, SavedDrill, Work
from tutor.store.events import Began, Ended, Event, Moved, NotebookNotes, Outcome
from tutor.store.files import digest
from tutor.store.folder import Store
from tutor.store.scratch import HalfTyped

_LONGEST_PAUSE = 300  # seconds; past this the learner was away, not thinking
_UNTOUCHED = Attempt()


def copy_of(work: Work) -> Work:
    attempts = {id: replace(attempt) for id, attempt in work.attempts.items() if attempt != _UNTOUCHED}
    return replace(work, attempts=attempts, told=dict(work.told))


def left_unfinished(store: Store, key: str) -> SavedDrill | None:
    return next((saved for saved in unfinished(store) if saved.posed.key == key), None)


def unfinished(store: Store) -> list[SavedDrill]:
    """Returns the unfinished drills, newest first."""
    return list(reversed(store.progress().unfinished.values()))


def time_spent(elapsed: float) -> float:
    """The seconds between two of a learner's moves that count as study."""
    return round(min(elapsed, _LONGEST_PAUSE), 1)


class Run:
    def __init__(
        self, store: Store, ticks: Callable[[], float], posed: Posed, work: Work, saved: SavedDrill | None = None
    ) -> None:
        """`work` is the live one, which the drill changes. `saved` is given for a run that is taken up again."""
        self._store, self._ticks, self._posed, self._work = store, ticks, posed, work
        # Two terminals that open the same problem in the same folder arrive at the same id.
        where_and_when = f"{gethostname()} {store.folder.absolute()} {store.progress().last_ending}"
        self.id = saved.run if saved else digest(f"{posed.key} {where_and_when}")
        self.seconds = saved.seconds if saved else 0
        self.in_review = False
        self._earlier = {each.run for each in self._runs_of_the_problem()}
        self.half_typed = HalfTyped(store.scratch, posed.key)
        self._recorded = copy_of(saved.work if saved else work)
        self._last_move = ticks()

    @property
    def has_moved_on_elsewhere(self) -> bool:
        stored = self._stored()
        return stored is not None and (stored.finished or copy_of(stored.work) != self._recorded)

    @property
    def seconds_since_a_move(self) -> float:
        return time_spent(self._ticks() - self._last_move)

    def note_that_it_is_from_paper(self) -> None:
        """It has no effect on a run that has been saved already."""
        self._posed = replace(self._posed, from_paper=True)

    def keep_half_typed(self, step: str, text: str) -> None:
        if text and not self.half_typed.text and (beginning := self._beginning()):
            self._store.record(*beginning)  # or there would be no problem to come back to
        self.half_typed.keep(step, text)

    def set_aside(self) -> None:
        """Keep the problem for next time, even if nothing has been typed."""
        if not self.has_moved_on_elsewhere:
            self.record()

    def record(
        self, typed: str = "", lessons: NotebookNotes | None = None, outcome: Callable[[], Outcome] | None = None
    ) -> bool:
        """Saves what has changed, with the run's `outcome` if it is over.

        Returns whether another terminal had already passed a step that is passed here.
        """
        events, before = self._beginning(), self._recorded.attempts
        changed = {id: each for id, each in self._work.attempts.items() if each != before.get(id, _UNTOUCHED)}
        pairs = [(each, before.get(id, _UNTOUCHED)) for id, each in changed.items()]
        misses = sum(len(now.misses) - len(then.misses) for now, then in pairs)
        hints = sum(now.hints - then.hints for now, then in pairs)
        seconds = self.seconds_since_a_move
        work = replace(self._further_work(), attempts=changed)
        events.append(Moved(self.id, self._posed.skill, work, typed, misses, hints, seconds, lessons))
        repeats = self._take_in_other_terminals(changed)
        if outcome:
            events.append(self._ending(outcome()))
        self._store.record(*events)
        self._recorded, self._last_move = copy_of(self._work), self._ticks()
        self.seconds = round(self.seconds + seconds, 1)
        return repeats

    def give_up(self, outcome: Outcome) -> None:
        """A terminal that has fallen behind can't give up the newer work of another."""
        if not self.has_moved_on_elsewhere:
            self._store.record(*self._beginning(), self._ending(outcome))

    def _stored(self) -> SavedDrill | None:
        progress = self._store.progress()
        stored = progress.unfinished.get(self.id) or progress.ended.get(self.id)
        if not stored and (others := [each for each in self._runs_of_the_problem() if each.run not in self._earlier]):
            stored = others[0]  # another terminal has begun the same problem meanwhile
            self.id = stored.run
        return stored

    def _runs_of_the_problem(self) -> list[SavedDrill]:
        progress = self._store.progress()
        runs = chain(progress.unfinished.values(), progress.ended.values())
        return [each for each in runs if each.posed.key == self._posed.key]

    def _beginning(self) -> list[Event]:
        return [] if self._stored() else [Began(self.id, self._posed, self._recorded, self.seconds)]

    def _ending(self, outcome: Outcome) -> Ended:
        self.half_typed.keep("", "")
        return Ended(self.id, self._posed.skill, outcome, self.in_review, self._work.passed)

    def _further_work(self) -> Work:
        """Returns this terminal's work, unless another terminal has passed more steps."""
        stored = self._stored()
        return stored.work if stored and stored.work.passed > self._work.passed else self._work

    def _take_in_other_terminals(self, changed: dict[str, Attempt]) -> bool:
        """Adds the misses and hints from other terminals. Returns whether a step was passed both there and here."""
        stored, repeats = self._stored(), False
        for id, attempt in changed.items():
            theirs = stored.work.attempts.get(id, _UNTOUCHED) if stored else _UNTOUCHED
            if theirs not in (_UNTOUCHED, self._recorded.attempts.get(id)):
                attempt.take_in(theirs)
                repeats |= bool(theirs.accepted and attempt.accepted)
        return repeats
