"""Learners who make one known mistake, or two."""

from dataclasses import replace

from tests.support.trials import measures

SINGLES, PAIRS = 5, 2  # tried on each page
DRAWS_FOR_A_PAIR = 8  # most pairs leave no final answer that shows both
EVERYWHERE = 0.3  # the share of mistakes that are made at every step where they apply


def chances(trial, right):
    """Returns each (mistake, step) that the problem's working allows."""
    covered = {step.id for step in trial.sheet.covered}
    return [chance for chance in dict.fromkeys(right.chances) if chance[1] in covered]


def try_known_mistakes(trial):
    for right in filter(None, map(trial.careful_page, (3, 4))):
        try_singles(trial, right)
        for _ in range(PAIRS):
            try_a_pair(trial, right)


def try_singles(trial, right):
    possible, attempts = chances(trial, right), []
    for mistake, at in trial.rng.sample(possible, min(len(possible), SINGLES)):
        everywhere = trial.rng.random() < EVERYWHERE
        if not (page := trial.page(replace(right.learner, mistake=mistake, at="" if everywhere else at))):
            continue
        if not everywhere and (step := trial.asked_step(at)) and trial.differs(step, page, right):
            attempts.append((step, page))
        if final := trial.changed_final(page, right):
            mark, example = trial.mark_alone(final, page)
            note(trial, (measures.FINAL_PASSED, measures.FINAL_NAMED, measures.FINAL_SURE), page, mark, example)
    for page, mark, example in trial.mark_at_own_steps(right, attempts):
        note(trial, (measures.STEP_PASSED, measures.STEP_NAMED, measures.STEP_SURE), page, mark, example)


def note(trial, three_measures, page, mark, example):
    passed, named, sure = three_measures
    mistake = page.learner.mistake
    trial.results.note(passed, mark.verdict == "right", example)
    trial.results.note(named, mistake in mark.mistakes, example)
    trial.results.note(sure, any(cause.sure and cause.mistake == mistake for cause in mark.causes), example)


def try_a_pair(trial, right):
    """A pair counts only where the final answer differs from what either mistake gives alone."""
    possible = chances(trial, right)
    for _ in range(DRAWS_FOR_A_PAIR if len(possible) > 1 else 0):
        first, second = trial.rng.sample(possible, 2)
        if first[0] == second[0]:
            continue
        one, other = (replace(right.learner, mistake=mistake, at=at) for mistake, at in (first, second))
        both, *alone = pages = [trial.page(each) for each in (replace(one, second_mistake=second), one, other)]
        if all(pages) and (final := trial.changed_final(both, right, *alone)):
            mark, example = trial.mark_alone(final, both)
            trial.results.note(measures.PAIR_NAMED, {first[0], second[0]} <= set(mark.mistakes), example)
            return
