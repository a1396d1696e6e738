"""Each level, the review, the notebook, find the error and progress, through the screens."""

import re
from datetime import date

from tests.support.learners import right
from tests.support.student import student_at, student_drilling


async def test_an_example_is_worked_a_step_at_each_enter(session):
    async with student_drilling(session, "forward-relu", level="example") as student:
        assert "−0.5" not in student.sees
        await student.types("\r")
        assert re.search(r"1×1 \+ \(−1\)×2 \+ 0.5 += −0.5", student.sees)
        await student.types("\r" * 4)
        assert "Worked through" in student.sees
        assert session.store.progress().tally(["own"]).steps == 0


async def test_layers_take_a_line_and_keep_what_is_right_in_it(session, new_session):
    async with student_drilling(session, "forward-relu-2-3-1", level="layers") as student:
        assert "h₁, h₂, h₃" in student.sees
        await student.types("1, 0, 2, 5\r")
        assert "4 values, and 3 are wanted" in student.sees
        await student.types("[1 -1 2]\r")
        assert "✗ h₂: −1 is not right" in student.sees
        assert "✓ h₁ = 1   ✗ h₂ = -1   ✓ h₃ = 2" in student.sees
    async with student_at(new_session()) as student:
        await student.types("\r")
        assert "What did you get for z(h₂)?" in student.sees
        await student.types("0\r-0.5\r")
        assert "3 of 4 steps" in student.sees


async def test_a_line_follows_through(session):
    async with student_drilling(session, "perceptron-gate-rule", level="layers") as student:
        await student.types("1, 1, 2, 0\r")  # the other tie rule, and so no update
        assert "✗ y⁽¹⁾" in student.sees
        assert "↳ new w₁" in student.sees
        assert session.drill.tally().misses == 1


async def test_a_wrong_answer_is_traced_to_the_step_where_it_went_wrong(session):
    async with student_drilling(session, "chain-relu", level="answer") as student:
        assert "answer · aim for 03:36" in student.sees
        await student.types("1.9, -0.1, 0.81\r")
        assert "What did you get for δ(h)?" in student.sees
        await student.types("1.9\r")
        while session.drill.asking:
            await student.types(right(session.drill.sheet, session.drill.asking) + "\r")
        assert "Your working first goes wrong at δ(h)" in student.sees
        assert "▸ δ(h) =" in student.sees
        await student.types("y\r2\r1\r2\r0.8\r-0.2\r")
        assert "Solved" in student.sees
    assert list(session.store.progress().mistakes) == ["new-weight-used"]


async def test_an_answer_that_fits_nothing_or_several_leads_to_a_question_and_notes_nothing(session):
    for case, typed in (("forward-relu", "17"), ("neuron-eta-2", "-0.25")):
        async with student_drilling(session, case, level="answer") as student:
            await student.types(typed + "\r")
            assert "What did you get for" in student.sees
    assert session.store.progress().mistakes == {}


async def test_honest_rounding_that_gate_would_refuse_is_pointed_out(session, tmp_path):
    layers = '[{weights = [[0.5]], activation = "sigmoid"}, {weights = [[40]], activation = "linear"}]'
    (tmp_path / "p.toml").write_text(f'kind = "network"\nx = [1]\nlayers = {layers}')
    async with student_drilling(session, str(tmp_path / "p"), level="answer") as student:
        await student.types("24.80\r")  # 40 × 0.62, for 24.898
        assert "GATE would accept 24.89 to 24.91" in student.sees


async def test_a_first_review_from_home_to_its_summary(session):
    async with student_at(session) as student:
        assert re.search("▸ r +Start here", student.sees)
        await student.types("\r")
        assert "A new skill, set in GATE DA 2025" in student.sees
        await student.types("", *["ctrl+l"] * 3)
        for _ in range(14):
            while step := session.drill.step:
                await student.types(right(session.drill.sheet, step) + "\r")
            await student.types("\r")
        assert "14 problems in" in student.sees
        assert "✓ 14 unaided" in student.sees
        await student.types("\r")
        assert "0 of 47 skills exam-ready" in student.sees


async def test_the_notebook_leads_to_practice_and_to_find_the_error(session):
    async with student_drilling(session, "forward-relu", level="steps") as student:
        await student.types("-1\ry\r-0.5\r-0.5\r0\r4\ry\r\x1bn")
        assert re.search(r"▸ bias left out +×2 +live.*\n +activation skipped +×1", student.sees)
        assert re.search(r"Latest .*\n +z\(h₂\) = 4 is 2×1 \+ 1×2", student.sees)
        assert re.search("Cure +A unit adds its bias", student.sees)
        await student.types("\r")
        assert "bias-dropped" in {each.id for step in session.drill.sheet.covered for each in step.mistakes}
        await student.types("\x1bf")
        puzzle = student.app.stack.top._task
        await student.types("", *["down"] * (puzzle.wrong_line + 1), "enter")
        assert re.search("The slip comes earlier|That line is right", student.sees)
        await student.types("", "up", "enter")
        await student.types(right(puzzle.sheet, puzzle.step) + "\r")
        assert "Found and corrected" in student.sees
        assert "leaves out the bias" in student.reads
        await student.types("\r")
        assert "› Notebook" in student.sees


async def test_progress_sets_the_exam_date_and_resets_after_asking(session, cli):
    for skill in ("perceptron.output", "perceptron.distance"):
        session.practise(skill, seed=1)
        while step := session.drill.step:
            session.submit(right(session.drill.sheet, step))
    assert re.search("perceptron.distance +100%", cli("stats")[1])
    async with student_at(session) as student:
        await student.types("s")
        assert re.search(r"Perceptron +100 +100 +· (.*\n)+.*Side and distance +100%", student.sees)
        await student.types("d1/1/2020\r")
        assert "has passed" in student.sees
        await student.types("\x1bd6 Feb 2027\r")
        assert "exam in 27 days" in student.sees
        await student.types("xn")
        assert len(session.store.progress().skills) == 2
        await student.types("xy")
        assert list(session.store.progress().skills) == ["perceptron.distance"]
        await student.types("Xy")
        assert (session.store.progress().skills, session.store.progress().exam_day) == ({}, date(2027, 2, 6))


async def test_a_missed_answer_can_be_given_again_without_the_steps(session):
    async with student_drilling(session, "forward-relu", level="answer") as student:
        await student.types("17\r")
        assert "For a new try at your answer" in student.sees
        await student.types("3.5\r")
        assert "Solved  after a miss" in student.sees
    assert session.drill.step_score() == 0


async def test_values_that_are_wrong_in_one_way_share_a_message(session):
    async with student_drilling(session, "softmax-2-1-0", level="layers") as student:
        await student.types("2, 1, 1\r")
        assert student.reads.count("takes the raw logits") == 1
        assert "Likewise e^z₂" in student.reads


async def test_the_rows_of_an_epoch_do_not_show_which_samples_are_right(session):
    async with student_drilling(session, "perceptron.epoch", seed=7, level="layers") as student:
        assert any(step.quiet for step in session.drill.sheet.covered)
        while len(steps := session.drill.pending) > 1:
            assert len(steps) == 4
            await student.types(", ".join(right(session.drill.sheet, step) for step in steps) + "\r")
        assert session.drill.step.id == "first"


async def test_a_review_keeps_its_place_through_the_day(session, new_session, clock):
    async with student_at(session) as student:
        await student.types("r", "ctrl+n", "ctrl+n", "escape")
    async with student_at(new_session()) as student:
        await student.types("r")
        assert "Review 3 of 14" in student.sees
        assert student.app.stack.session.drill.problem.key == session.drill.problem.key
        await student.types("", *["ctrl+n"] * 12)
        assert "Try another" in student.sees
    clock.advance(days=1)
    async with student_at(new_session()) as student:
        await student.types("r")
        assert "Review 1 of 14" in student.sees


async def test_a_problem_of_ones_own_does_not_take_over_the_next_days_review(session, new_session, clock):
    async with student_drilling(session, "mazur") as student:
        await student.types("0.3775\r")
    clock.advance(days=1)
    async with student_at(later := new_session()) as student:
        assert re.search("▸ r +Review.*\n +c +Continue +mazur", student.sees)
        await student.types("\r")
        assert later.drill.problem.skill != "own"
