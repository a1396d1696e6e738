"""What the welcome and its placement do. No answer in a placement touches a standing or the notebook."""

from tutor.store.events import PlacementAnswered, PlacementBegan, PlacementEnded, PlacementForgotten, Welcomed
from tutor.store.records import PlacementRecord, Progress


def welcome(progress: Progress, _: Welcomed) -> None:
    progress.welcomed = True


def begin(progress: Progress, event: PlacementBegan) -> None:
    progress.placement = PlacementRecord(event.seed)


def answer(progress: Progress, event: PlacementAnswered) -> None:
    """A right answer proves its topic, even if it belongs to another machine's placement."""
    if (placement := progress.placement) and placement.seed == event.seed:
        if event.topic in placement.answers:  # in another terminal, which then showed the right answer
            return
        placement.answers[event.topic] = event.right
    if event.right:
        progress.placed[event.topic] = event.skill
    progress.add_time(event.day, event.seconds)


def end(progress: Progress, event: PlacementEnded) -> None:
    if progress.placement and progress.placement.seed == event.seed:
        progress.placement = None


def forget(progress: Progress, _: PlacementForgotten) -> None:
    progress.placement, progress.placed = None, {}
