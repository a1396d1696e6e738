"""The papers that can be taken up: an unfinished one, or one whose time ran out while the link was frozen."""

from copy import deepcopy

from msgspec import Struct

from tutor.store.events import PaperAbandoned
from tutor.store.folder import Store
from tutor.store.papers import Paper

_CLOCK = "exam clock"


class _Clock(Struct):
    """How far the clock has run since the paper's last event in the journal."""

    owner: str
    elapsed: float
    last_key: float


def unfinished_paper(store: Store) -> Paper | None:
    """Returns a copy of the latest unfinished paper. After a merge there may be another behind it."""
    papers = (paper for paper in reversed(store.progress().held_papers.values()) if paper.is_open)
    if (paper := deepcopy(next(papers, None))) and (clock := _clock_of(store, paper)):
        paper.responses[paper.at].seconds += max(clock.elapsed - paper.elapsed, 0)
        paper.elapsed = max(paper.elapsed, clock.elapsed)
        paper.last_key = max(paper.last_key, clock.last_key)
    return paper


def frozen_paper(store: Store) -> Paper | None:
    """The latest paper, if its time ran out long after the last key."""
    progress = store.progress()
    latest = next(reversed(progress.held_papers.values()), None)
    if latest and latest.submitted and latest.id == next(reversed(progress.papers), None):
        return deepcopy(latest)
    return None


def has_an_unseen_result(store: Store) -> bool:
    """Whether no key has been pressed since the frozen paper's time ran out."""
    paper = frozen_paper(store)
    return paper is not None and _clock_of(store, paper) is not None


def note_result_seen(store: Store, paper: Paper) -> None:
    if _clock_of(store, paper):
        store.scratch.drop(_CLOCK)


def accept_result(store: Store, paper: Paper) -> None:
    """Closes a frozen paper for good, so that its blanks count.

    This is for when a key is seen, or another paper begun.
    """
    from tutor.practice.exam import scoring  # home imports this module, and has no need of the marker

    if (frozen := frozen_paper(store)) and frozen.id == paper.id:
        frozen.last_key = frozen.elapsed
        store.record(scoring.submission(frozen, store.progress().papers[paper.id].day))


def abandon(store: Store, paper: Paper) -> None:
    store.record(PaperAbandoned(paper.id, paper.last_answer))


def keep_clock(store: Store, paper: Paper) -> None:
    store.scratch.keep(_CLOCK, _Clock(paper.owner, paper.elapsed, paper.last_key))


def _clock_of(store: Store, paper: Paper) -> _Clock | None:
    clock = store.scratch.recall(_CLOCK, _Clock)
    return clock if clock and clock.owner == paper.owner else None
