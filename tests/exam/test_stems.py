"""A stem gives all that its key depends on and nothing else, in a notation that it defines."""

import json
import re
import shutil
from copy import deepcopy
from functools import cache

import pytest
from msgspec.structs import replace

from tests.exam.papers import standard_paper
from tests.support.exams import paper_for, whole_stem
from tests.support.formulas.trial import FORMULA_SKILLS
from tests.support.sheets import CASES, WORKED_SKILLS
from tests.support.wording import unnamed_symbols
from tutor.engine.figures import Matrices, Network
from tutor.engine.formula import Const
from tutor.engine.trees import nodes
from tutor.errors import InputError
from tutor.practice import problem as problems
from tutor.practice.coach.placement import question_for
from tutor.practice.exam.held import unfinished_paper
from tutor.practice.exam.notation import NOTATIONS, Respelling
from tutor.practice.exam.stems import Stem, stem_asking, task_for
from tutor.problems.files import to_keys
from tutor.problems.graph import Graph
from tutor.store.papers import Question
from tutor.topics.losses.common import Scores
from tutor.ui.widgets.question import Printed

SEEDS = 3


def asking(problem, id, notation=""):
    sheet, step = problem.sheet, problem.sheet.steps[id]
    task = task_for(sheet, [step])
    if not step.answer.shows_working:  # the options are a part of the question
        task = sheet.wording(step).name if id in sheet.wanted else sheet.task
        task += " " + " ".join(getattr(step.answer, "options", ()))
    return Question(problem.skill, problem.title, to_keys(problem.givens), [id], "NAT", 1, task, notation=notation)


@cache
def questions_of(skill, seeds=SEEDS):
    drawn = [problems.draw(skill, seed) for seed in range(seeds)]
    ids = [list(each.sheet.wanted) or [step.id for step in each.sheet.ask] for each in drawn]
    return [(each, own[-seed % len(own)]) for seed, (each, own) in enumerate(zip(drawn, ids, strict=True), 1)]


def altered(keys):
    """Copies of a problem's keys, each with one number changed."""
    for place, value in keys.items() if isinstance(keys, dict) else enumerate(keys):
        if isinstance(value, dict | list):
            changes = altered(value)
        else:
            changes = [value + 1] if type(value) is int else [value * 0.75 + 0.01] if type(value) is float else []
        for change in changes:
            changed = deepcopy(keys)
            changed[place] = change
            yield changed


def variants(problem, id):
    """Each problem that differs in one number and still has this step."""
    for keys in altered(json.loads(json.dumps(to_keys(problem.givens)))):
        try:
            other = problems.restore(problem.skill, problem.title, keys)
        except (InputError, LookupError, ArithmeticError, ValueError):
            continue
        if id in other.sheet.steps and other.sheet.wanted.keys() == problem.sheet.wanted.keys():
            yield other


def working(problem, id):
    """Every value that the formulas on the way to a step name or hold, in any of their cases."""
    sheet = problem.sheet
    steps = sheet.behind([sheet.steps[id]], on_paper=True)
    values = {name: sheet.exact[name] for step in steps for name in step.formula.needs + step.also_needs}
    constants = [node.value for step in steps for node in nodes(step.formula) if isinstance(node, Const)]
    return values, constants, list(map(sheet.value, steps))


def without_whole_parts(question):
    """Papers ask for all of these answers at once, so a single step does not use every given."""
    stem = Stem(question)
    is_whole = isinstance(stem.on_paper().figure(0), Matrices) or question.skill == "forward.collapse"
    return stem.words + stem.task if is_whole else stem.standing_alone()


def decimals_in(text):
    """The number of a layer or a class is only its name, so it is left out."""
    return re.findall(r"(?<![Ll]ayer )(?<!class )−?\d+(?:\.\d+)?", text)


@pytest.mark.parametrize("skill", [skill for skill in WORKED_SKILLS if skill not in FORMULA_SKILLS])
def test_a_stem_shows_a_number_if_its_key_depends_on_it_and_only_if_its_working_does(skill):
    for problem, id in questions_of(skill):
        question, key = asking(problem, id), problem.sheet.value(problem.sheet.steps[id])
        stem, numbers, worked = whole_stem(question), decimals_in(without_whole_parts(question)), working(problem, id)
        for other in variants(problem, id):
            if other.sheet.value(other.sheet.steps[id]) != key:
                assert whole_stem(asking(other, id)) != stem, f"{stem}\nlacks a part of {other.givens}"
            elif problem.sheet.steps[id].answer.shows_working and working(other, id) == worked:
                shown = without_whole_parts(asking(other, id))
                assert decimals_in(shown) == numbers, f"{stem}\nhas an unused part of {other.givens}"


@pytest.mark.parametrize("skill", WORKED_SKILLS)
def test_a_stem_names_its_symbols_and_defines_no_delta_that_it_does_not_use(skill):
    for problem, id in questions_of(skill, 8):
        stem = Stem(asking(problem, id))
        text = f"{stem.words} {stem.task}"
        assert unnamed_symbols(text) == [], text
        if "δ =" in stem.words:
            assert "δ" in stem.task + " ".join(stem.on_paper().symbols[id] for id in stem.needs.givens()), text


@pytest.mark.parametrize("skill", ["forward.batch", "forward.collapse", "backprop.matrices"])
def test_a_paper_uses_every_entry_of_the_matrices_that_it_prints(skill):
    for question in paper_for(1, questions=6, sources=[skill]).questions:
        stem = Stem(question)
        worked_from = {id for step in stem.sheet.behind(stem.needs.asked) for id in step.formula.needs}
        printed = {id for id, text in stem.on_paper().givens.items() if text != "0"}  # 0 is a missing edge
        assert printed
        assert printed <= worked_from, whole_stem(question)


def test_a_placement_question_speaks_only_of_the_function_that_it_asks_about():
    for seed in range(6):
        _, problem, step = question = question_for("activations", seed)
        words = stem_asking(problem, step, question.task).words
        assert "ReLU" not in words and ("σ" in words) == ("σ" in question.task)


def test_a_stem_that_gives_one_sample_of_a_batch_says_where_its_number_comes_from():
    scores = Scores("squared", [1, 3], [2, 5])
    slope = scores.build().ask[1]
    stem = Stem(Question("losses.squared", "", to_keys(scores), [slope.id], "NAT", 1, ""))
    assert stem.words.endswith("In a batch of 2 samples, sample 2 has y = 3 and t = 5.")


def test_a_circuit_shows_no_value_that_the_words_leave_out():
    problem = problems.own(Graph(["a = x*u", "f = a*v"], {"x": 7, "u": 3, "v": 9}))
    shown = "".join(line.plain for line in Printed(asking(problem, "grad.v")).whole([], 77, 18))
    assert ("x = 7 ─" in shown, "9" in shown) == (True, False)


def test_an_inactive_units_weights_are_given_like_any_others():
    problem = next(
        each for seed in range(40) if not (each := problems.draw("backprop.output", seed)).sheet.exact["a.1.1"]
    )
    stem = whole_stem(asking(problem, problem.sheet.ask[-1].id))
    assert all(f"({letter}=" in stem for letter in "abcdef"), stem


@pytest.mark.parametrize(
    ("notation", "expected"),
    [
        ("hat", "It isn't ReLU: ∂L/∂ŷ = ŷ − y, so w(x→h) gains ηyx, as ŷ₂ does in L2."),
        ("layers", "It isn't ReLU: ∂L/∂ŷ = ŷ − y, so W₁₁⁽¹⁾ gains αyx, as ŷ₂ does in L2."),
        ("error", "It isn't ReLU: ∂E/∂y = y − t, so w(x→h) gains αtx, as y₂ does in L2."),
    ],
)
def test_a_notation_changes_symbols_and_never_words(notation, expected):
    respell = Respelling(NOTATIONS[notation], problems.draw("backprop.chain", 1).sheet)
    assert respell("It isn't ReLU: ∂L/∂y = y − t, so w(x→h) gains ηtx, as y₂ does in L2.") == expected


def test_the_words_and_the_figure_share_a_notation_and_the_solution_says_how_it_matches():
    printed = Printed(asking(problems.draw("backprop.chain", 1), "w.2.1.1", "layers"))
    text = " ".join(line.plain for line in printed.whole([], 100, 30))
    assert "W₁₁⁽²⁾ denote the weight from h to ŷ" in printed.stem.words
    assert ("─ ŷ ─" in text, "η" in text, "→" in text) == (True, False, False)
    assert "y for the output ŷ, t for the target y" in printed.stem.key_to_the_solution()


def test_papers_use_every_notation_and_draw_each_network_with_its_weights_on_its_edges():
    questions = [question for seed in range(6) for question in standard_paper(seed).questions]
    assert {question.notation for question in questions} == set(NOTATIONS)
    networks = [Printed(each) for each in questions if isinstance(Stem(each).on_paper().figure(0), Network)]
    assert networks
    for printed in networks:
        figure = "\n".join(line.plain for line in printed.whole([], 77, 18))
        assert re.search(r"─ (\S+ = )?−?[\d.]+ ─", figure), figure


def test_a_question_from_an_older_paper_reads_with_its_stored_task():
    problem = problems.draw("backprop.step", 1)
    stored = replace(asking(problem, "loss"), task="Find the loss before any update. Give 2 decimal places.")
    stem = whole_stem(stored)
    assert (stem.startswith("Consider the "), stem.endswith(stored.task), "η" in stem) == (True, True, False)


def test_every_question_of_the_papers_that_an_earlier_release_stored_can_be_read(home, session):
    shutil.copytree(CASES.parent / "store" / "format-3", home)
    store = session.store
    papers = [*map(store.paper, store.progress().papers), unfinished_paper(store)]
    questions = [question for paper in papers if paper for question in paper.questions]
    assert questions
    for question in questions:
        text = "".join("".join(line.plain.split()) for line in Printed(question).whole([], 77, 18))
        assert "".join(question.task.split()) in text
        assert unnamed_symbols(whole_stem(question)) == [] or question.skill.endswith("concepts")
