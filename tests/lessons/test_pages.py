"""Every page of every lesson: its shape, and the truth of its numbers."""

import re
from random import Random

import msgspec
import pytest

from tests.support.lessons import PAGES, Floats, at_each_task, finishing, reachable, sums_in
from tutor import texts
from tutor.engine.numbers import show
from tutor.engine.slips import SLIPS
from tutor.engine.verdicts import Verdict
from tutor.lab.experiments import experiments
from tutor.practice.lessons.index import page_curing, page_explaining
from tutor.practice.lessons.page_walk import positions
from tutor.practice.lessons.pages import Choose, Move, Predict, Question, Readout, Work, lesson
from tutor.practice.lessons.predictions import judge, worked
from tutor.practice.lessons.values import PLACEHOLDER
from tutor.topics import TOPICS

every_page = pytest.mark.parametrize("page", PAGES.values(), ids=PAGES)
PROSE = {"text", "say", "ask", "hint", "then", "reply", "shows", "title"}


def prose_of(data, key=""):
    if isinstance(data, dict):
        return [text for key, each in data.items() for text in prose_of(each, key)]
    if isinstance(data, list | tuple):
        return [text for each in data for text in prose_of(each, key)]
    return [data] if key in PROSE else []


def some_of(states, most=12):
    states = list(states)
    return Random(0).sample(states, min(most, len(states)))


def texts_and_values(page):
    """Each text, with values that it can be shown with."""
    for walk in at_each_task(page):
        task, before = walk.task, msgspec.to_builtins(walk.task) | {"then": "", "shows": []}
        for text in prose_of(before) + [page.text] * (walk.at == 0):
            yield text, walk.values
        for values in some_of(reachable(walk)):
            shown = (each for each in task.shows if not isinstance(each, Readout) or values.hold(each.when))
            yield from ((getattr(each, "text", each), values) for each in shown)
        for values in some_of(finishing(walk)):
            yield getattr(task, "then", ""), values


@pytest.mark.parametrize("topic", TOPICS)
def test_a_lesson_is_short_and_illustrated_and_gives_the_learner_things_to_do(topic):
    pages = lesson(topic).pages
    assert 6 <= len({page.id for page in pages}) == len(pages) <= 14
    assert sum(bool(page.pictures) for page in pages) >= 3 / 4 * len(pages)
    assert sum(any(isinstance(task, Question) for task in page.tasks) for page in pages) >= 2 / 3 * len(pages)
    assert not pages[0].extra
    assert 2 <= len(lesson(topic).learnt) <= 5


@every_page
def test_a_page_writes_no_number_by_hand_but_0_1_and_2(page):
    for text in prose_of(msgspec.to_builtins(page) | {"problem": {}}):
        assert set(re.findall(r"[0-9]+(?:\.[0-9]+)?", PLACEHOLDER.sub("", text))) <= {"0", "1", "2"}, text


@every_page
def test_each_stated_number_agrees_with_a_separate_working(page):
    for text, values in texts_and_values(page):
        for match in PLACEHOLDER.finditer(text):
            expected = float(Floats(values).of(match["expression"]))
            assert float(values.of(match["expression"])) == pytest.approx(expected, rel=1e-5, abs=1e-6), text


@every_page
def test_arithmetic_that_is_written_out_comes_out(page):
    for text, values in texts_and_values(page):
        for equation, left, right in sums_in(values.fill(text)):
            assert left == pytest.approx(right, rel=0.02, abs=0.0015), equation


def test_the_check_of_written_arithmetic_reads_a_chain_and_leaves_symbols_alone():
    found = sums_in("So z = 2×3 + (−1)² = 6 + 1 = 8. But x₁ + 1 = 2, and σ(0) = 0.5.")
    assert [(left, right) for _, left, right in found] == [(7, 7), (7, 8)]


@every_page
def test_what_the_words_rely_on_holds_however_a_task_ends(page):
    for walk in at_each_task(page):
        for values in finishing(walk):
            assert [claim for claim in walk.task.claims if not values.hold(claim)] == [], values.numbers


@every_page
def test_a_goal_can_be_met_or_is_truly_impossible(page):
    for walk in at_each_task(page):
        if isinstance(task := walk.task, Move):
            assert task.hint and walk.pictures
            assert all(walk.values[name] in positions(page, name) for name in task.move), "a slider is off its stops"
            assert not walk.values.hold(task.until), "it is done before it begins"
            assert any(values.hold(task.until) for values in reachable(walk)) == (not task.tries)
            walk.give_up()
            assert task.tries or task.then_set or walk.values.hold(task.until), "its solution does not solve it"
            assert all(walk.values[name] in positions(page, name) for name in task.move), "a slider is off its stops"


@every_page
def test_a_prediction_has_one_right_answer_and_a_reply_to_each_wrong_one(page):
    for walk in at_each_task(page):
        task, values = walk.task, walk.values
        if isinstance(task, Choose):
            wrong = [option for option in task.options if not values.hold(option.right)]
            assert task.hint and len(wrong) == len(task.options) - 1 and all(option.reply for option in wrong)
        if isinstance(task, Predict | Work):
            for wrong in task.wrong:
                assert judge(task, values, show(values.of(wrong.value))) == (Verdict.WRONG, values.fill(wrong.reply))
        if isinstance(task, Predict):
            assert task.hint and task.wrong
            assert judge(task, values, f"{Floats(values).of(task.answer):.3g}").verdict is Verdict.RIGHT


def test_each_experiment_that_a_page_offers_exists():
    offered = {page.experiment for page in PAGES.values() if page.experiment}
    assert len(offered) >= 10 and offered <= experiments().keys()


def test_every_kind_of_step_has_a_page_that_explains_it():
    qualifiers = {"negated", "concept"}
    assert {idea for page in PAGES.values() for idea in page.explains} <= texts.ideas().keys()
    assert [idea for idea in texts.ideas() if idea not in qualifiers and not page_explaining(idea, "")] == []


def test_every_mistake_has_a_page_that_cures_it():
    assert {mistake for page in PAGES.values() for mistake in page.cures} <= texts.mistakes().keys()
    assert {id for id in texts.mistakes() if not page_curing(id, "", lambda: "")} == set(
        SLIPS
    )  # these get their step's page


@every_page
def test_the_working_of_a_shown_answer_comes_out(page):
    for walk in at_each_task(page):
        if isinstance(walk.task, Predict):
            for equation, left, right in sums_in(worked(walk.task, walk.values).replace("≈", "=")):
                assert left == pytest.approx(right, rel=0.02, abs=0.0015), equation


def test_a_shown_answer_has_its_numbers_put_in():
    walks = at_each_task(PAGES["perceptron-distance"])
    shown = [worked(walk.task, walk.values) for walk in walks if isinstance(walk.task, Predict)]
    assert shown == ["‖w‖ = √(3² + 4²) = 5", "d = (−10)/5 = −2"]
