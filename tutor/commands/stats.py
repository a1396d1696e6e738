"""`nn-tutor stats`: what the progress screen shows."""

from argparse import Namespace
from collections.abc import Iterator
from datetime import date

import msgspec

from tutor import texts
from tutor.commands.data import open_readable_store
from tutor.commands.output import print_json, print_lines
from tutor.practice.coach import report
from tutor.practice.exam.scoring import score_of
from tutor.store.rating import is_live
from tutor.store.records import Progress, Tally
from tutor.topics import skill_ids
from tutor.words import counted


def run(args: Namespace) -> int:
    store = open_readable_store()
    progress = store.progress()
    if args.json:
        print_json(_as_data(progress, store.today))
    else:
        print_lines(_as_text(progress, store.today))
    return 0


def _named(tally: Tally) -> dict[str, object]:
    counts = msgspec.structs.asdict(tally) | {"seconds": round(tally.seconds, 1)}
    return {"steps_answered": counts.pop("steps"), "problems_finished": counts.pop("problems"), **counts}


def _as_data(progress: Progress, today: date) -> dict[str, object]:
    def skill(id: str) -> dict[str, object]:
        each = report.standing_of(progress, id, today)
        coached = {
            "standing": each.share,
            "level": each.level,
            "exam_ready": each.ready,
            "due": each.due and str(each.due),
        }
        return _named(progress.tally([id])) | coached

    return _named(progress.tally(progress.skills)) | {
        "exam_day": progress.exam_day and str(progress.exam_day),
        "skills": {id: skill(id) for id in progress.skills},
        "mistakes": {mistake: record.count for mistake, record in progress.commonest_mistakes()},
        "papers": [
            {"day": str(each.day), "title": each.title, "score": each.thirds / 3, "out_of": each.out_of}
            for each in progress.papers.values()
        ],
        "days": {str(day): _named(tally) for day, tally in sorted(progress.days.items())},
    }


def _as_text(progress: Progress, today: date) -> Iterator[str]:
    if not (progress.skills or progress.papers):
        yield "You have no progress yet. Run nn-tutor to start."
        return
    whole = progress.tally(progress.skills)
    yield report.headline(progress, today)
    yield (
        f"{counted(whole.problems, 'problem')} finished and {counted(whole.steps, 'step')} answered, "
        f"in {counted(round(whole.seconds / 60), 'minute')} over {counted(len(progress.days), 'day')}."
    )
    yield f"\n{'Skill':26}{'Standing':>9}{'Problems':>10}  {'Level':9}Due"
    for each in (report.standing_of(progress, skill, today) for skill in skill_ids()):
        due = "now" if each.is_due else str(each.due or "")
        problems = progress.tally([each.skill]).problems or ""
        level = each.level if each.due else ""
        ready = "exam-ready" if each.ready else ""
        yield f"{each.skill:26}{each.percent:>9}{problems:>10}  {level:9}{due:12}{ready}".rstrip()
    yield f"\nThe last {report.RECENT_DAYS} days"
    yield from (f"  {name:10}{bars}  {latest}".rstrip() for name, bars, latest in report.trends(progress, today))
    if progress.mistakes:
        yield "\nMistakes"
        for mistake, made in progress.commonest_mistakes():
            yield f"{made.count:5} × {texts.mistake_name(mistake)}{'' if is_live(made, today) else ' (fixed)'}"
    if progress.papers:
        yield "\nPapers"
        for paper in progress.papers.values():
            yield f"  {paper.day}  {paper.title:20}{score_of(paper)}"
