"""Standings and scores, drawn the same way wherever they show. Each has words beside it, so none needs a legend."""

from collections.abc import Sequence
from math import ceil

from rich.text import Text

from tutor.practice.coach.report import Standing
from tutor.store.rating import SHAKY, SOLID
from tutor.store.records import LessonRecord, PaperRecord, Progress
from tutor.ui.text import EIGHTHS, meter

_TALLEST = 12  # rows
_BAR = 5  # columns for each score, with the gap after it


def colour_of(share: float) -> str:
    if share >= SOLID:
        return "good"
    return "accent" if share >= SHAKY else "warn"


def state_of(standing: Standing) -> tuple[str, str]:
    """Returns a word for the standing, and the word's style."""
    if standing.is_due:
        return "due", "warn"
    if standing.ready:
        return "ready", "good"
    if (standing.share or 0) >= SOLID:  # it only has to be proved
        return "nearly", "accent"
    return ("learning", "accent") if standing.due else ("new", "muted")


def skill_status(standing: Standing, bar: int) -> Text:
    """Returns a bar that is `bar` columns wide, the percentage, and a word for the standing."""
    word, style = state_of(standing)
    share = standing.share or 0
    percent = "" if standing.share is None else standing.percent
    if standing.ready:
        colour = "good"
    elif share >= SHAKY:
        colour = "accent"
    else:
        colour = "warn"
    return Text.assemble(meter(share, bar, colour), f"{percent:>5} ", (f"{word:8}", style))


def topic_status(progress: Progress, topic: str, standings: Sequence[Standing], bar: int) -> Text:
    """The bar is the mean standing of its skills, with 0 for one that is untried. The ready skills' part is green."""
    due = sum(each.is_due for each in standings)
    ready = sum(each.ready for each in standings)
    if due:
        word, style = f"{due} due", "warn"
    elif ready:
        word = "ready" if ready == len(standings) else f"{ready}/{len(standings)} ready"
        style = "good"
    elif topic in progress.placed:
        word, style = "proved", "accent"
    elif any(each.due for each in standings):
        word, style = "learning", "accent"
    else:
        word, style = "begun" if topic in progress.lessons else "new", "muted"
    line = meter(sum(each.share or 0 for each in standings) / len(standings), bar, "accent")
    line.stylize("good", 0, round(sum(each.share or 0 for each in standings if each.ready) / len(standings) * bar))
    return Text.assemble(line, (f" {word:10}", style))


def share_of(paper: PaperRecord) -> float:
    return paper.thirds / 3 / paper.out_of


def latest_that_fit(papers: Sequence[PaperRecord], width: int) -> Sequence[PaperRecord]:
    return papers[-(width // _BAR) :]


def score_bars(papers: Sequence[PaperRecord], width: int, height: int) -> list[Text]:
    """Draws the latest scores that fit, oldest first, each with its percentage beneath it."""
    shares = [share_of(paper) for paper in latest_that_fit(papers, width)]
    bars = _bars([(share, colour_of(share)) for share in shares], min(height - 1, _TALLEST), thickness=3, gap=2)
    return [*bars, Text("".join(f"{share:.0%}".ljust(_BAR) for share in shares), "muted")]


def day_bars(minutes: Sequence[float], first_day: str, height: int) -> list[Text]:
    """Draws a bar for each day up to today, beside a scale."""
    top = max(ceil(max(minutes) / 10) * 10, 20)
    bars = _bars([(each / top if each else None, "accent") for each in minutes], min(height - 1, _TALLEST), 1, 1)
    scale = [f"{top:>3} ", *["    "] * (len(bars) - 2), "  0 "]
    axis = f"    {first_day}".ljust(2 * len(minutes) - 2) + "today"
    return [
        *(Text.assemble((label, "muted"), row) for label, row in zip(scale, bars, strict=False)),
        Text(axis, "muted"),
    ]


def bar_cell(share: float, row: int, rows: int) -> str:
    """Returns the part of an upright bar in this row, counted from the bottom. Every bar is at least a sliver."""
    eighths = max(round(share * rows * 8), 1) - 8 * row
    return EIGHTHS[min(max(eighths, 0), 8)]


def _bars(shares: Sequence[tuple[float | None, str]], height: int, thickness: int, gap: int) -> list[Text]:
    """Draws a bar for each share, in its style. A share of None is a dot on the baseline."""
    rows = []
    for row in reversed(range(height)):
        line = Text()
        for share, style in shares:
            if share is None:
                line.append((" " if row else "·").ljust(thickness + gap), "faint" if not row else "")
                continue
            line.append(bar_cell(share, row, height) * thickness + " " * gap, style)
        rows.append(line)
    return rows


def lesson_status(record: LessonRecord | None) -> Text:
    if record and record.number > 1:
        return Text(f"page {record.number} of {record.pages}", "warn")
    if not (record and record.finished):
        return Text()
    if len(record.done) >= record.pages:
        return Text("✓ finished", "good")
    return Text(f"{len(record.done)} of {record.pages} done" if record.done else "skipped", "muted")
