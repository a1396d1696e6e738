"""Whether papers can be guessed: python -m tests.benchmarks.guessing [PAPERS] [PRESET] [FIRST SEED]

Guessers that learn are trained on as many papers again. It also checks the keys, and how soon statements repeat.
"""

import re
import sys
from collections import Counter, defaultdict
from pathlib import Path
from random import Random
from statistics import fmean
from tempfile import TemporaryDirectory

from tests.content.truths import computed_truths
from tests.support.exams import NOON, paper_for, sheet_of
from tests.support.guessers import CHANCE, items_of, numbers
from tests.support.keys import agrees_with_its_working
from tests.support.survey import RULES, Learner, survey
from tutor.practice.exam.setter import Plan, presets, set_paper
from tutor.practice.exam.sitting import Sitting
from tutor.practice.session import Session
from tutor.store.folder import Store
from tutor.store.records import Progress

ALLOWED = 0.05  # over chance
MOST_REPEATED = 0.1
STUDENTS = 10  # for the repeats


def main(count="200", preset="standard", first="1"):
    plan, count, first = presets(Progress())[preset], int(count), int(first)
    papers = [set_paper(plan, seed, NOON) for seed in range(first, first + 2 * count)]
    items, learner = items_of(papers[:count]), Learner(items_of(papers[count:]))
    questions = [question for paper in papers[:count] for question in paper.questions]
    passed = all([_keys_agree(questions), _guessing_fails(items, learner), _few_repeat(first)])
    _print_giveaways(papers[:count], questions, items)
    print("\nThe worst word cues in the written statements (true, false):")
    print(", ".join(f"{word} ({true}, {false})" for word, true, false in learner.worst_cues(20)))
    print(f"\n{'Passed' if passed else 'FAILED'}.")
    return int(not passed)


def _keys_agree(questions):
    wrong = [question for question in questions if not agrees_with_its_working(question)]
    concepts = [question for question in questions if "statements" in question.givens]
    truths = list(map(computed_truths, concepts))
    for question, computed in zip(concepts, truths, strict=True):
        labels = [each["true"] for each in question.givens["statements"]]
        if any(truth not in (None, label) for truth, label in zip(computed, labels, strict=True)):
            wrong.append(question)
    labelled, each_truth = sum(None in each for each in truths), [truth for each in truths for truth in each]
    print(f"{len(questions)} keys, of which {len(wrong)} disagree with their check.", *wrong[:3])
    print(f"  {len(questions) - len(concepts)} are worked again from the stored givens, with no code of the engine's.")
    print(f"  {len(concepts) - labelled} are concept questions whose four statements are all computed.")
    print(f"  {labelled} have a statement that is only model-labelled.")
    print(f"  Of {len(each_truth)} statements, {len(each_truth) - each_truth.count(None)} are computed.")
    return not wrong


def _guessing_fails(items, learner):
    fails = True
    for kind, shares in survey(items, learner).items():
        of_kind = [item for item in items if item.seen.kind == kind]
        print(f"\n{kind}: {len(of_kind)} questions, {len(shares)} guessers, chance {CHANCE[kind]:.1%}. The best:")
        for name in sorted(shares, key=shares.get, reverse=True)[:6]:
            guess = (RULES[kind] | learner.guessers(kind))[name]
            print(f"  {shares[name]:6.1%}  {name:42} most from {_best_skills(of_kind, guess)}")
        fails &= max(shares.values()) <= CHANCE[kind] + ALLOWED
    return fails


def _best_skills(items, guess):
    scores = defaultdict(list)
    for item in items:
        scores[item.seen.skill].append(item.score(guess(item.seen)))
    chance = CHANCE[items[0].seen.kind]
    ranked = sorted(scores, key=lambda skill: sum(scores[skill]) - chance * len(scores[skill]), reverse=True)
    return ", ".join(f"{skill} ({sum(scores[skill]):.0f} of {len(scores[skill])})" for skill in ranked[:3])


def _few_repeat(first):
    """These students guess, so misjudged statements come back as often as they can."""
    early, late = zip(*(_repeated(Random(first + each)) for each in range(STUDENTS)), strict=True)
    print(f"\nStatements seen before, for {STUDENTS} students who guess through standard papers:")
    print(f"  papers 1 to 10: {fmean(early):.1%} on average, and {max(early):.1%} at most")
    print(f"  papers 11 to 20: {fmean(late):.1%} on average, and {max(late):.1%} at most")
    return max(early) < MOST_REPEATED


def _repeated(rng):
    """The share in each of two runs of ten papers."""
    seen, runs = set(), ([], [])
    with TemporaryDirectory() as folder:
        session = Session(Store(Path(folder)), rng)
        for number in range(20):
            sitting = Sitting.open(session, Plan())
            for index, question in enumerate(sitting.paper.questions):
                if texts := [option.text for option in question.options if option.tag]:
                    runs[number // 10].extend(text in seen for text in texts)
                    seen.update(texts)
                    sitting.go(index)
                    sitting.pick(rng.randrange(4))
            sitting.submit()
    return [fmean(run) for run in runs]


def _print_giveaways(papers, questions, items):
    """Those that earlier versions had, each measured where it applies."""
    nats = [item for item in items if item.seen.kind == "NAT"]
    asked = list(zip(questions, items, strict=True))
    several = [item for question, item in asked if question.ranked and len(numbers(item.seen.options[0])) > 1]
    most_shared = RULES["MCQ"]["most: values in common"]
    chances = [item for question, item in asked if question.ranked and _asks_for_probabilities(question)]
    offered = [value for item in chances for text in item.seen.options for value in numbers(text)]
    statements = {pair for item in items if item.seen.is_of_facts for pair in item.truths()}
    doubles = [true for text, true in statements if re.search("doubl", text, re.IGNORECASE)]
    of_gates = paper_for(papers[0].seed, questions=50, sources=["separability.xor"])  # few papers have one
    gates = Counter(each.options[each.keys[0]].text for each in of_gates.questions)
    mixes = {frozenset(Counter((each.kind, each.marks) for each in paper.questions).items()) for paper in papers}
    print("\nOld giveaways:")
    print(f"  NAT keys of 0 and of 1: {[sum(item.is_right(key) for item in nats) for key in (0, 1)]} in {len(nats)}")
    share = fmean([item.score(most_shared(item.seen)) for item in several] or [0])
    print(f"  The option that shares most, in {len(several)} MCQs of several values: right in {share:.1%}")
    print(f"  Probabilities on offer outside 0 to 1: {sum(not 0 <= each <= 1 for each in offered)} of {len(offered)}")
    print(f"  Statements with “double” that are false: {doubles.count(False)} of {len(doubles)}")
    print(f"  The keys of separability.xor: {dict(gates)}")
    print(f"  Totals: {sorted({paper.marks for paper in papers})}. Mixes of types and marks: {len(mixes)}")


def _asks_for_probabilities(question):
    sheet = sheet_of(question)
    return all(sheet.find(id).idea in ("sigmoid", "softmax", "share", "two-class") for id in question.steps)


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
