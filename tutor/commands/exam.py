"""`nn-tutor exam`: a timed paper, fresh or resumed; or a fresh one printed for a script."""

import re
from argparse import Namespace
from datetime import datetime
from functools import partial
from importlib import import_module
from typing import TYPE_CHECKING

from tutor.commands import fullscreen
from tutor.commands.parallel import in_parallel
from tutor.errors import InputError
from tutor.practice.exam import held
from tutor.practice.exam.setter import CUSTOM, Plan, history_for, presets, set_paper
from tutor.practice.exam.sitting import Sitting
from tutor.practice.problem import fresh_seed
from tutor.store.papers import LETTERS, Paper, Question
from tutor.store.records import Progress
from tutor.topics.history import History

if TYPE_CHECKING:
    from tutor.ui.base import TutorScreen


def run(args: Namespace) -> int:
    session = fullscreen.new_session()
    plan = plan_from(args, session.store.progress())
    if args.json:
        seed = fresh_seed(session.rng) if plan.seed is None else plan.seed
        _print(set_paper(plan, seed, session.store.now(), history_for(plan, session.store.progress())))
        return 0
    fullscreen.require_terminal()
    if held.has_an_unseen_result(session.store):  # the lobby offers to continue that paper
        return fullscreen.show(session, _lobby)
    sitting = Sitting.open(session, plan, _set_while_the_screens_load)  # it refuses if the skills run out of questions
    from tutor.ui.screens.exam.paper import PaperScreen

    return fullscreen.show(session, _lobby, partial(PaperScreen, sitting))


def plan_from(args: Namespace, progress: Progress) -> Plan:
    """Returns the plan of the paper that the command's options ask for. Raises InputError."""
    plan = presets(progress)[args.preset or "standard"]._replace(minutes=args.minutes, seed=args.seed)
    if plan.fixed and (args.questions, args.topics) != (None, None):
        raise InputError(f"{plan.fixed} is a fixed set, so it takes neither --questions nor --topics")
    if args.questions is not None:
        plan = plan._replace(title=CUSTOM, questions=args.questions)
    if args.topics is not None:
        plan = plan._replace(title=CUSTOM, sources=re.split(r"[,\s]+", args.topics.strip(", ")))
    return plan.checked()


def _print(paper: Paper) -> None:
    from tutor.commands.output import print_json
    from tutor.practice.exam.stems import Stem

    def key(question: Question) -> list[float] | list[str]:
        if question.accepted:
            return [float(question.accepted.low), float(question.accepted.high)]
        return [LETTERS[option] for option in question.keys]

    questions = [
        {
            "skill": question.skill,
            "type": question.kind,
            "marks": question.marks,
            "stem": stem.standing_alone(),
            "options": stem.options,
            "key": key(question),
        }
        for question, stem in zip(paper.questions, map(Stem, paper.questions), strict=True)
    ]
    about = {"title": paper.title, "seed": paper.seed, "marks": paper.marks, "minutes": round(paper.seconds / 60, 2)}
    print_json(about | {"tailored": paper.tailored, "questions": questions})


def _set_while_the_screens_load(plan: Plan, seed: int, now: datetime, history: History) -> Paper:
    """A long paper takes about as long to set as Textual takes to import."""
    import_module("tutor.practice.exam.stems")  # both processes need it and the engine, so they are loaded just once
    return in_parallel(partial(set_paper, plan, seed, now, history), meanwhile=_load_the_screens)


def _load_the_screens() -> None:
    """It is not called on Windows, which can neither fork nor import the driver."""
    for module in ("app", "screens.home", "screens.exam.paper", "terminal.running", "terminal.driver"):
        import_module(f"tutor.ui.{module}")


def _lobby() -> "TutorScreen":
    from tutor.ui.screens.exam.lobby import LobbyScreen

    return LobbyScreen()
