"""`nn-tutor stats`: progress so far."""

from argparse import Namespace
from collections.abc import Iterator
from fractions import Fraction

import msgspec

from tutor import texts
from tutor.commands.output import print_json, print_lines
from tutor.errors import InputError
from tutor.practice.exam.scoring import in_thirds
from tutor.problems.givens import counted
from tutor.store.folder import Store, default_folder
from tutor.store.records import Progress, Tally


def run(args: Namespace) -> int:
    store = Store(default_folder())
    progress = store.progress()
    if store.notice:
        raise InputError(store.notice)
    if args.json:
        print_json(_as_data(progress))
    else:
        print_lines(_as_text(progress))
    return 0


def _named(tally: Tally) -> dict[str, float]:
    counts = msgspec.structs.asdict(tally)
    return {"steps_answered": counts.pop("steps"), "problems_finished": counts.pop("problems"), **counts}


def _as_data(progress: Progress) -> dict[str, object]:
    return _named(progress.tally(progress.skills)) | {
        "skills": {skill: _named(progress.tally([skill])) for skill in progress.skills},
        "mistakes": {mistake: record.count for mistake, record in progress.commonest_mistakes()},
        "papers": [
            {"day": each.day.isoformat(), "title": each.title, "score": each.thirds / 3, "out_of": each.out_of}
            for each in progress.papers.values()
        ],
        "days": {day.isoformat(): _named(tally) for day, tally in sorted(progress.days.items())},
    }


def _as_text(progress: Progress) -> Iterator[str]:
    if not (progress.skills or progress.papers):
        yield "Nothing yet. Run nn-tutor to start."
        return
    whole = progress.tally(progress.skills)
    yield (
        f"{counted(whole.problems, 'problem')} finished and {counted(whole.steps, 'step')} answered, "
        f"in {counted(round(whole.seconds / 60), 'minute')} over {counted(len(progress.days), 'day')}."
    )
    yield f"\n{'Skill':26}{'Problems':>9}{'Steps':>7}{'First try':>11}{'Hints':>7}  Last practised"
    for skill, record in sorted(progress.skills.items()):
        tally = progress.tally([skill])
        share = f"{tally.successes / tally.tries:.0%}" if tally.tries else "–"
        yield f"{skill:26}{tally.problems:9}{tally.steps:7}{share:>11}{tally.hints:7}  {record.last_day}"
    if progress.mistakes:
        yield "\nMistakes"
        for mistake, made in progress.commonest_mistakes():
            yield f"{made.count:5} × {texts.mistake_name(mistake)}"
    if progress.papers:
        yield "\nPapers"
        for paper in progress.papers.values():
            yield f"  {paper.day}  {paper.title:20}{in_thirds(Fraction(paper.thirds, 3)):>4} of {paper.out_of}"
