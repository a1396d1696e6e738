"""What the exam's screens say about a frozen link, and about a second terminal."""

from rich.text import Text

from tutor.store.papers import Paper
from tutor.ui.text import alert, clock, pressable

LOST_TO_ANOTHER_TERMINAL = "That paper has been continued or ended in another terminal."


def offer_of_lost_time(seconds: float, width: int) -> list[Text]:
    return _offer(f"{clock(seconds)} has passed since you last pressed a key.", width)


def offer_to_continue(paper: Paper, width: int) -> list[Text]:
    return _offer(f"Time ran out {clock(paper.silence)} after you last pressed a key.", width)


def _offer(what_happened: str, width: int) -> list[Text]:
    lines = alert(f"{what_happened} If your link froze, press u to continue from that moment.", width)
    return [pressable(line, "u") for line in lines]
