"""The words under the lab's pictures: an experiment's question and verdict, or how the run stands."""

from string import ascii_lowercase

from rich.text import Text

from tutor.lab import commentary
from tutor.lab.bench import Bench
from tutor.lab.trial import Trial
from tutor.ui.screens.lab.panels import Clicked
from tutor.ui.text import pickable, pressable, wrap

_SIGNS = {True: ("✓ ", "good"), False: ("→ ", "warn"), None: ("→ ", "accent")}
_LEFT = "You have changed the experiment's settings, so this is a run of your own. Press r to go back to it."
_KEYS = "Press h to update by hand, r to restart."  # a small footer has no room for these
_ROWS, _ROWS_ON_A_PHONE = 2, 3  # lab.tcss keeps this many for the words
_PHONE = 60  # columns


def is_asking(bench: Bench) -> bool:
    return bench.guide is not None and not bench.guide.has_begun


def has_a_verdict(bench: Bench) -> bool:
    return bench.guide is not None and bench.guide.is_over


def title_of_the_story(bench: Bench) -> str:
    guide = bench.guide
    if not guide:
        return "Your own run"
    if guide.is_over:
        return "What happened"
    if not guide.has_begun:
        return "Predict first"
    runs = len(guide.experiment.runs)
    return f"Run {guide.at + 1} of {runs}" if runs > 1 else "The run"


def story(bench: Bench, pointed: int | None, width: int) -> list[Text]:
    """`pointed` is the option that the learner has moved to."""
    if guide := bench.guide:
        if not guide.has_begun:
            return _question(guide, pointed, width)
        return _verdict(guide, width) if guide.is_over else _under_way(bench, guide, width)
    has_left = bench.trial is not None and not bench.trial.is_over
    if has_left and not bench.run.progress:
        return wrap(_LEFT, width, "warn")
    if bench.is_running:
        return wrap(commentary.how_to_read(bench.run), width, "muted")
    lines = wrap(commentary.about(bench.run), width)
    has_a_spare_row = len(lines) < (_ROWS_ON_A_PHONE if width < _PHONE else _ROWS)
    if has_a_spare_row and bench.run.progress and not bench.run.ending and not has_left:
        lines += wrap(_KEYS, width, "muted")
    return lines


def what_next(bench: Bench, width: int, *, may_practise: bool) -> list[Text]:
    """What to do after an experiment. Its follow-up stays on show while the learner changes the settings to try it."""
    follow_up = bench.trial.follow_up if bench.trial and not bench.guide else ""  # or else the verdict has it
    practise = wrap("Press p to practise this topic." if may_practise else "", width, "muted")
    return wrap(follow_up, width, "strong") + [pressable(line, "p") for line in practise]


def _question(trial: Trial, pointed: int | None, width: int) -> list[Text]:
    lines = wrap(trial.experiment.question, width, "strong")
    for index, option in enumerate(trial.experiment.options):
        lead = Text.assemble(("▸ " if index == pointed else "  ", "lit"), (f"{ascii_lowercase[index]}  ", "accent"))
        rows = wrap(option.text, width, "lit" if index == pointed else "", lead)
        lines += [pickable(row, Clicked.OPTION.target(index)) for row in rows]
    return lines


def _under_way(bench: Bench, trial: Trial, width: int) -> list[Text]:
    runs = trial.experiment.runs
    if trial.is_between_runs:
        lines = wrap(f"That run was with {trial.stage.title}. {trial.about_the_run()}", width)
        return lines + wrap(f"Press Space for the next run, with {runs[trial.at + 1].title}.", width, "lit")
    predicted = f"You predicted: {trial.prediction.text}" if trial.prediction else commentary.how_to_read(bench.run)
    return wrap(f"This run is with {trial.stage.title}.", width, "strong") + wrap(predicted, width, "muted")


def _verdict(trial: Trial, width: int) -> list[Text]:
    verdict = trial.verdict()
    sign, style = _SIGNS[verdict.is_right]
    headline = wrap(verdict.headline, width, style, Text(sign, style))
    return [*headline, *wrap(verdict.explanation, width), *wrap(verdict.then, width, "strong")]
