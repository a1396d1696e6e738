"""The screens, driven by keys and read as text."""

import re

import pytest

from tests.support.drills import assert_solvable, main_column
from tests.support.sheets import CASES
from tests.support.student import USUAL, WIDE, student_at, student_drilling
from tests.ui.sampling import skills_at_sizes
from tutor import plain, texts
from tutor.engine.working import Working
from tutor.practice.problem import Problem
from tutor.store.events import Ended, Outcome
from tutor.topics import TOPICS, skill_ids
from tutor.topics.separability.gate import Gate
from tutor.ui.ascii import as_shown
from tutor.ui.screens.drill import DrillScreen


@pytest.mark.parametrize(("skill", "size"), skills_at_sizes(USUAL, WIDE), ids=str)
async def test_every_skill_is_played_with_each_number_on_screen_and_enter_starts_the_next(session, skill, size):
    async with student_drilling(session, skill, seed=1, size=size) as student:
        sheet = session.drill.sheet
        for step in sheet.asked:
            assert_solvable(session.drill, main_column(student))
            await student.types(Working(sheet).text(step, sheet.value(step)) + "\r")
        assert re.search("Solved +(every step )?right first time", student.sees)
        await student.presses("enter")
        assert session.drill.problem.seed > 1
        assert f"▸ {session.drill.sheet.asked[0].symbol} =" in student.sees


@pytest.mark.parametrize(("size", "in_ascii"), [((44, 20), ""), ((46, 24), "1")], ids=["least", "ascii"])
async def test_a_long_question_is_whole_on_a_phone_and_gives_way_to_a_long_message(
    session, monkeypatch, size, in_ascii
):
    monkeypatch.setenv(plain.SETTING, in_ascii)
    async with student_drilling(session, "backprop.output", seed=9, size=size) as student:
        assert as_shown(session.drill.sheet.question) in student.reads
        await student.types("1\r")
        for said in ("One possible cause", "Was the cause “a term's sign wrong”?", "x₂ = −1", "b = −3", "z(h₁) ="):
            assert as_shown(said) in student.reads


async def test_a_mistake_is_named_then_summed_up(session):
    async with student_drilling(session, "chain-relu") as student:
        await student.types("1\r1\r2\r0.5\r1\r1.9\r")
        assert "One possible cause: 1.9 is what the updated weight" in student.sees
        await student.types("y\r2\r")
        assert re.search(r"✓ δ\(h\) += 1×2×ReLU′\(1\) += 2", student.sees)
        await student.types("1\r2\r1.9\r-0.1\r0.8\r-0.2\r")
        for said in (
            "11 of 12 steps",
            "Went well",
            "Forward pass",
            "δ(h) is 2, and you typed 1.9. The cause was “updated weight",
        ):
            assert said in student.sees


@pytest.mark.parametrize(
    ("tries", "listed"), [("-2\r1.9\ry\r", "−2, 1.9"), ("1.9\ry\r7\r", "1.9, 7")], ids=["last", "first"]
)
async def test_the_summary_does_not_pin_a_cause_on_another_try(session, tries, listed):
    async with student_drilling(session, "chain-relu") as student:
        await student.types("1\r1\r2\r0.5\r1\r" + tries + "= 2\r1\r2\r1.9\r-0.1\r0.8\r-0.2\r")
        assert f"δ(h) is 2, and you typed {listed}. One of these has a known" in student.sees


async def test_on_a_phone_the_step_just_worked_shows_under_a_plot(session):
    async with student_drilling(session, "activations.value", seed=1, level="example", size=(46, 24)) as student:
        await student.types("\r")
        assert "σ(0.5) = 1/(1 + e^−0.5) ≈ 0.6225" in student.reads
        await student.types("\r\r\r")
        assert "σ(0) = 1/(1 + e^0) = 0.5" in student.reads and "Remember: " in student.reads


async def test_hints_alone_get_through(session):
    async with student_drilling(session, "forward-relu") as student:
        await student.types("???")
        assert "z(h₁) = 1×1 + (−1)×2 + 0.5" in student.sees
        assert "−0.5" not in student.sees
        await student.types("?")
        assert "= −0.5" in student.sees
        await student.types("\r" + "????\r" * 4)
        assert ("Worked through" in student.sees, "Solved" in student.sees) == (True, False)


async def test_keys_typed_ahead_cross_screens_in_order(session):
    async with student_at(session) as student:
        await student.types("41", "ctrl+g", "escape", "7", "7", "backspace")
        assert re.search(r"▸ z\(h₁\) = 7 ", student.sees)


async def test_the_box_edits_recalls_and_shows_what_it_reads(session):
    async with student_drilling(session, "forward-relu") as student:
        await student.types("1/8", "left", "backspace", "+")
        assert re.search(r"= 1\+8 +→ 9", student.sees)
        await student.types("\r", "up")
        assert "✗ z(h₁): 9" in student.sees
        assert "= 1+8" in student.sees
        await student.types("", "ctrl+u")
        await student.pastes("-0.5\r\n0\r\n[b]x[/")
        assert "z(h₂) = [b]x[/" in student.sees


async def test_home_offers_the_unfinished_problem(session, new_session):
    async with student_drilling(session, "chain-relu") as student:
        await student.types("1\r1\r")
    async with student_at(new_session()) as student:
        assert re.search("▸ c +Continue +chain-relu", student.sees)
        await student.types("\r")
        assert "3 of 12" in student.sees


async def test_getting_about_by_mouse_and_escape(session):
    async with student_at(session, size=(100, 24)) as student:
        await student.clicks("Backpropagation")
        await student.clicks("Hidden deltas")
        await student.clicks("formulas")
        assert "the value that w carries" in student.sees
        await student.types("\x1b")
        await student.presses("f1")
        assert all(key in student.sees for key in ("^n", "tab", "^c", "Answers and marks"))
        await student.types("\x1b\x1b")
        assert "Twin units" in student.sees
        await student.types("\x1b")
        assert "Topics" in student.sees


async def test_the_working_can_be_read_in_full(session):
    async with student_drilling(session, "mazur") as student:
        await student.types("????\r" * 28 + "\t")
        assert "0.15×0.05" not in student.sees
        await student.types("", *["pageup"] * 5)
        assert "0.15×0.05" in student.sees


async def test_a_title_stays_text(session, tmp_path):
    path = tmp_path / "odd.toml"
    path.write_text('title = "[red]w[i][/ \\u001b[2J"\n' + (CASES / "chain-relu.toml").read_text())
    async with student_drilling(session, str(tmp_path / "odd")) as student:
        assert "[red]w[i][/ ?[2J" in student.sees


async def test_resizing_loses_nothing(session):
    async with student_drilling(session, "chain-relu") as student:
        await student.types("1\r12")
        await student.resizes(30, 8)
        assert "needs 44×20" in student.sees
        await student.types("3\r\x1b")  # keys do nothing while they can't be seen
        for size, has_panes in (((120, 40), True), ((44, 20), False), ((80, 24), False)):
            await student.resizes(*size)
            assert ("▸ h = 12 " in student.sees, "Your working" in student.sees) == (True, has_panes)


@pytest.mark.parametrize(("key", "topic"), list(zip("123456789go", TOPICS, strict=True)))
async def test_a_topic_shows_its_skills_and_formulas_and_its_notes_read_to_the_end(session, key, topic):
    text = texts.topic(topic)
    for skill in skill_ids(topic):  # a standing takes room from the summary
        session.store.record(Ended(skill, skill, Outcome(finished=True, score=1)))
    async with student_at(session) as student:
        await student.types(key)
        assert [skill.summary for skill in text.skills.values() if skill.summary not in student.sees] == []
        formulas = [" ".join(formula.split()) for _, formula in text.formulas]
        assert [formula for formula in formulas[:3] if formula not in student.reads] == []
        await student.resizes(80, 36)  # a long card scrolls in a shorter window
        assert [formula for formula in formulas if formula not in student.reads] == []
        await student.resizes(80, 24)
        await student.types("n")
        read = student.sees
        page = ""
        while page != student.sees:
            page = student.sees
            await student.types(" ")
            read += student.sees
        assert all(part in read for part in ("The idea", "Traps in the exam", "A worked example"))
        await student.types("\r")
        assert session.drill.problem.skill.startswith(topic)


async def test_past_paper_shapes_are_listed_with_their_papers_and_drilled_together(session):
    async with student_at(session) as student:
        await student.types("p")
        assert re.search("Through ReLUs +GATE DA 2025, Q42", student.sees)
        await student.types("\r")
        met = set()
        for _ in range(12):
            met.add(session.drill.problem.skill)
            await student.types("", "ctrl+n")
        assert len(met) > 3
        assert all(texts.skill(skill).paper for skill in met)


async def test_a_gate_that_fails_shows_its_own_truth_table(session):
    session.begin(Problem("separability.gate", "", (givens := Gate("AND", 0, 1)), givens.build()), "separability")
    async with student_at(session, DrillScreen) as student:
        await student.types("1, 1, -0.5\r")
        assert "fails at x = (0, 1)" in student.sees
        assert re.search(r"0 +1 +0 +0\.5 +1", student.sees)
        await student.types("impossible\r")
        assert "It can be done" in student.sees
        await student.types("0.6, 0.7, -1\r")
        assert "Solved" in student.sees


async def test_options_take_clicks_and_are_all_explained_afterwards(session):
    async with student_drilling(session, "softmax.concepts", seed=2) as student:
        statements = session.drill.problem.givens.statements
        for each in statements:
            if each.true == (session.drill.problem.givens.form != "one-false"):
                await student.clicks(each.text[:40])
        await student.types("\r")
        words = student.reads
        assert all(f"{each.text} It is {str(each.true).lower()}. {each.why}" in words for each in statements)


async def test_starting_again_asks_first_once_there_is_working_to_lose(session):
    async with student_drilling(session, "chain-relu") as student:
        await student.types("1\r1\r", "ctrl+r", "enter")
        assert "3 of 12" in student.sees
        await student.types("", "ctrl+r", "y")
        assert "1 of 12" in student.sees


async def test_a_wire_keeps_its_old_weight_beside_the_new(session):
    async with student_drilling(session, "chain-relu", level="answer") as student:
        assert (student.sees.count("new  ?"), bool(re.search("[─━] 2 [─━]", student.sees))) == (4, True)
        await student.types("1.9, -0.1, 0.8, -0.2\r")
        for old, new in ((" 1 ", "new 0.8"), (" 2 ", "new 1.9")):
            x, y = student.finds(new)
            assert student.sees.splitlines()[y - 1][x - 1 :].startswith(old)


async def test_an_unexplained_miss_is_broken_down_on_the_screen(session):
    async with student_drilling(session, "backprop.neuron", seed=187971) as student:
        await student.types("-1.45\r")
        assert "This is term 1 of 3" in student.sees
        await student.types("-0.75\r-0.9\r")
        assert "✗ −0.9 is not right. Work out (−0.4)×2." in student.sees
        await student.types("\r0.2\r")
        assert "Now work out −0.75 + (−0.8) + 0.2" in student.sees
        await student.types("-1.35\r" + "????\r" * 9)
        assert "z(y) is −1.35, and you typed −1.45." in student.sees
