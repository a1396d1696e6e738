"""Learners who give a drill a wrong final answer, and then answer its questions from their own page."""

import math
from dataclasses import replace

from tests.support.trials import measures
from tests.support.trials.mistakes import chances
from tests.support.trials.slips import random_slip
from tests.support.trials.trial import Example
from tutor.practice.drill import Drill
from tutor.store.drills import Work

SLIPS = 3  # tried on each problem, beside one known mistake
VALUES_ON_A_LINE = 6


def try_drills(trial):
    if not (right := trial.careful_page(trial.rng.choice([3, 4]))):
        return
    attempts = [*(random_slip(trial, right) for _ in range(SLIPS)), random_mistake(trial, right)]
    for step, page in filter(None, attempts):
        if trial.changed_final(page, right):
            try_drill(trial, step, page)


def random_mistake(trial, right):
    """Returns an asked step, and a page on which a known mistake changes that step's digits; or None."""
    if not (possible := chances(trial, right)):
        return None
    mistake, at = trial.rng.choice(possible)
    step, page = trial.asked_step(at), trial.page(replace(right.learner, mistake=mistake, at=at))
    return (step, page) if step and page and trial.differs(step, page, right) else None


def try_drill(trial, first_wrong, page):
    drill, typed = Drill(trial.problem, Work("answer")), []

    def answer(steps):
        """A choice is answered rightly, and a number from the page."""
        texts = [page.texts[s.id] if s.answer.numeric else s.answer.show(trial.sheet.value(s)) for s in steps]
        typed.append(",".join(f"{step.id}={text}" for step, text in zip(steps, texts, strict=True)))
        return {str(marked.mark.verdict) for marked in drill.submit(", ".join(texts))}

    verdicts = {"right"}
    while drill.pending and verdicts == {"right"}:
        verdicts = answer(drill.pending[:VALUES_ON_A_LINE])
    if "wrong" not in verdicts:
        return
    questions, steps = 0, len(trial.sheet.asked)
    while drill.asking and questions <= 2 * steps:  # a drill that asks for ever has failed
        answer([drill.asking])
        questions += 1
    found = drill.step.id if drill.step and not drill.asking else None
    outcome = f"ended at {found} after {questions} questions; the first wrong step is {first_wrong.id}"
    reached = trial.origin(found) == trial.origin(first_wrong.id)
    trial.results.note(measures.STEP_REACHED, reached, Example(trial.source, typed, page, outcome))
    trial.results.questions.append(questions)
    trial.results.allowances.append(math.log2(steps) + 2)
