"""Getting into a lesson, through it and out of it. tests/lessons/ plays the pages themselves."""

from functools import partial

import pytest
from textual import events

from tests.support.student import PHONE, WIDE, student_at, student_drilling
from tests.support.terminal import NN_TUTOR, Terminal
from tutor.practice.lessons.lesson_walk import LessonWalk
from tutor.practice.lessons.pages import lesson
from tutor.store.events import PageTurned
from tutor.ui.screens.lesson.ending import LessonEndScreen
from tutor.ui.screens.studying import lesson_screen
from tutor.ui.widgets.standing import lesson_status

RIGHT = "\x1b[C"


def student_learning(session, topic="perceptron", page="", **size):
    return student_at(session, partial(lesson_screen, topic, page), **size)


async def test_the_arrows_move_the_line_until_the_gate_works_and_it_can_still_be_moved(session, clock):
    async with student_learning(session) as student:
        assert student.sees.count("✗") == 3
        await student.presses_at_once(*["right"] * 5)
        assert "2 of 4 points" in student.reads and "AND" not in student.reads
        await student.presses_at_once(*["right"] * 20)  # a key that is held down stops at the goal
        assert "4 of 4 points" in student.reads and "✓ You did it." in student.reads and "✗" not in student.sees
        clock.advance(seconds=1)
        await student.presses_at_once(*["right"] * 20)
        assert "3 of 4 points" in student.reads and "When you were at the goal:" in student.reads


async def test_enter_gives_a_stuck_learner_a_hint_and_then_the_answer(session):
    async with student_learning(session, page="net-input") as student:
        assert " ? " in student.sees and "z = 4" not in student.reads
        await student.types("\r")
        assert "Add both to the bias. Press Enter to be shown." in student.reads
        await student.types("\r")
        assert "→ z = 4" in student.reads and " ? " not in student.sees


async def test_a_wrong_prediction_gets_its_own_reply_and_another_try(session):
    async with student_learning(session, page="net-input", size=PHONE) as student:
        await student.types("7\r[b]\r")
        assert "is not a number" in student.reads and "2*0.5+1" in student.reads
        await student.types("7\r")
        assert "The bias, −3, must be added too." in student.reads and "z = w₁x₁ + w₂x₂ + b" in student.reads
        await student.types("8-1-3\r")
        assert "✓ z = 4" in student.reads


async def test_a_worked_step_is_diagnosed_as_in_a_drill_but_is_not_held_against_the_learner(session):
    async with student_learning(session, "backprop", "network") as student:
        await student.types("6\r\r10\r")
        assert "passes no gradient back" in student.reads
    assert not session.store.progress().mistakes


async def test_a_lesson_opens_where_it_was_left_and_a_visit_does_not_move_that_place(session):
    async with student_at(session) as student:
        await student.types("1\r\t\t\t\x1b")
        assert "page 4 of 9" in student.reads
    async with student_learning(session, page="other-rules") as student:
        assert "extra page" in student.reads
        await student.types("\t")
        assert "Topics" in student.sees, "a visit ends where it began"
    async with student_learning(session) as student:
        assert "4 of 9" in student.reads
    assert not session.store.progress().lessons["perceptron"].finished


async def test_a_terminal_that_was_left_idle_does_not_move_the_place_back(session, new_session):
    async with student_learning(session) as idle:
        await idle.types("\t")
        other = LessonWalk(new_session(), "perceptron")
        other.turn_to(7)
        await idle.types("\x1b")
    assert new_session().store.progress().lessons["perceptron"].number == 7


def test_the_way_through_a_lesson_passes_its_extra_pages_by(session):
    walk, seen = LessonWalk(session, "perceptron"), ["line"]
    while (index := walk.neighbour(1)) is not None:
        walk.turn_to(index)
        seen.append(walk.page.page.id)
    assert seen == ["line", "net-input", "output", "weights", "mistakes", "update", "shift", "epochs", "labels"]
    record = session.store.progress().lessons["perceptron"]
    assert (record.number, record.pages) == (9, 9)


def test_an_extra_page_does_not_stand_in_for_a_main_one(session):
    walk = LessonWalk(session, "perceptron", "distance")
    walk.page.give_up()
    walk.page.next_task()
    walk.page.give_up()
    walk.save_if_done()
    assert walk.page.is_done and not walk.done


@pytest.mark.parametrize(
    ("left_at", "number", "next_page"), [("distance", 5, "mistakes"), ("update", 7, "shift"), ("bound", 14, None)]
)
def test_a_place_that_was_stored_when_every_page_was_numbered_keeps_its_meaning(session, left_at, number, next_page):
    session.store.record(PageTurned("perceptron", left_at, number, 14, done="weights"))
    walk = LessonWalk(session, "perceptron")
    index = walk.neighbour(1)
    assert (walk.page.page.id, walk.done, index and walk.pages[index].id) == (left_at, {"weights"}, next_page)


def test_a_lesson_that_was_finished_when_every_page_was_numbered_stays_finished(session):
    session.store.record(*(PageTurned("perceptron", done=page.id) for page in lesson("perceptron").pages))
    session.store.record(PageTurned("perceptron", "line", 1, 14, finished=True))
    LessonWalk(session, "perceptron").turn_to(0)
    assert lesson_status(session.store.progress().lessons["perceptron"]).plain == "✓ finished"


async def test_a_glance_at_a_lesson_leaves_the_welcome_on_offer(session):
    async with student_learning(session) as student:
        await student.types("\x1b")
        assert "Start here" in student.sees


async def test_the_glossary_opens_the_page_that_teaches_a_term(session):
    async with student_at(session) as student:
        await student.types("/glossary\rsymmetry breaking\r")
        assert "Why weights start at random" in student.sees


async def test_the_end_of_a_lesson_leads_to_its_first_drill_and_the_lesson_then_starts_afresh(session):
    async with student_at(session) as student:
        await student.types("1\r" + "\t" * 9)
        assert "This lesson in brief" in student.sees
        await student.clicks("Other books' learning rules")
        assert "Adaline" in student.sees
        await student.types("\x1b", "home")
        await student.types("\r")
        assert session.drill.problem.skill == "perceptron.output"
        await student.types("\x1b")
        assert "skipped" in student.reads, "every page was passed over"
        await student.types("l")
        assert "1 of 9" in student.reads


async def test_one_skip_too_many_does_not_skip_a_lesson(session):
    async with student_learning(session) as student:
        await student.presses("ctrl+n", "ctrl+n", "escape")
        assert "1 of 9" in student.reads
        await student.presses("ctrl+g")
        assert "Skip this lesson in your reviews" in student.reads
    assert not session.store.progress().lessons


async def test_a_lesson_over_a_drill_does_not_replace_that_drill(session):
    async with student_drilling(session, "forward.relu", seed=1) as student:
        await student.types("12", "ctrl+f", "l", "ctrl+n", "y")
        assert "What next" in student.sees and "Practise" not in student.sees
        await student.types("\x1b")
        assert "= 12" in student.reads


async def test_a_page_that_is_done_leads_to_its_experiment_and_back(session):
    async with student_learning(session, "backprop", "start") as student:
        await student.types("xb\r\r")
        assert "in the lab" not in student.reads
        await student.presses("right", "x")
        assert "Predict first" in student.sees and "start at zero" in student.reads
        await student.types("\x1b")
        assert "Press x to try this in the lab." in student.reads
        await student.types("/experiment\r")
        assert "Predict first" in student.sees
        await student.types("\x1b/drill\r")
        assert session.drill.problem.skill.startswith("backprop.")


async def test_the_mouse_moves_a_slider_picks_an_option_and_turns_to_a_page(session):
    async with student_learning(session, size=WIDE) as student:
        await student.clicks("The weights turn the line")
        await student.clicks("─" * 20 + "●")  # the left end of the first slider
        assert "w₁ −2" in student.reads
        x, y = student.finds("●" + "─" * 20)
        student.mouse(events.MouseMove, x + 30, y, button=1)
        await student.waits()
        assert "w₁ 2" in student.reads
        await student.types("\r\r\r")
        await student.clicks("It stays where it is.")
        assert "✓ It stays where it is." in student.reads


async def test_on_a_phone_earlier_words_are_a_scroll_away(session):
    async with student_learning(session, page="net-input", size=PHONE) as student:
        await student.types("4\r\r")
        assert "its own weight" not in student.reads
        await student.presses(*["pageup"] * 6)
        assert "its own weight" in student.reads


def test_learn_resumes_after_a_kill_and_sends_nothing_while_idle(tmp_path):
    with Terminal([NN_TUTOR, "learn", "Perceptron"], tmp_path) as terminal:
        terminal.wait_for("/ menu")
        terminal.bytes_for(RIGHT * 6 + "\r\t", "3 of 9")
        before = terminal.received
        terminal.settle(1)
        assert terminal.received == before
    with Terminal([NN_TUTOR, "learn", "perceptron"], tmp_path) as terminal:
        terminal.wait_for("●○◆○")


def test_in_ascii_a_moved_value_is_redrawn_whole(tmp_path):
    """δ and → are spelt with several letters, which shifts the cells that follow them."""
    with Terminal([NN_TUTOR, "learn", "descent"], tmp_path, NN_TUTOR_ASCII="1") as terminal:
        terminal.wait_for("/ menu")
        terminal.bytes_for("\t\t\t", "-> 1.02")
        terminal.bytes_for(RIGHT, "-> 1.20")
        terminal.bytes_for(RIGHT, "-> 0.80")
        assert "2 -> 0.80 -> 0.32 -> 0.13 ->" in terminal.text  # each is 0.4 of the one before


@pytest.mark.parametrize(("name", "advice"), [("backpop", "Did you mean backprop?"), ("past-papers", "The topics are")])
def test_learn_names_the_topics_when_it_is_given_something_else(tmp_path, name, advice):
    with Terminal([NN_TUTOR, "learn", name], tmp_path, (200, 24)) as terminal:
        terminal.wait_for(advice)
        assert terminal.exit_status() == 2


@pytest.mark.parametrize("topic", ["graphs", "optimisers"])
async def test_the_end_of_a_lesson_shows_all_that_was_learnt(session, topic):
    async with student_at(session, partial(LessonEndScreen, topic, lambda *_: [])) as student:
        assert " ".join(lesson(topic).learnt[-1].split()) in student.reads
