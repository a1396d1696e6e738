"""Each level of a drill, through the screens."""

import re

from tests.support.learners import right
from tests.support.student import PHONE, student_at, student_drilling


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
        assert "4 values, but only 3 are needed" in student.sees
        await student.types("[1 -1 2]\r")
        assert "✗ h₂: −1 is not right" in student.sees
        assert "✓ h₁ = 1   ✗ h₂ = −1   ✓ h₃ = 2" in student.sees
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


async def test_a_missed_answer_can_be_given_again_without_the_steps(session):
    async with student_drilling(session, "forward-relu", level="answer") as student:
        await student.types("17\r")
        assert "To try your answer again" in student.sees
        await student.types("3.5\r")
        assert "Solved  after a miss" in student.sees
    assert session.drill.step_score() == 0


async def test_values_that_are_wrong_in_one_way_share_a_message(session):
    async with student_drilling(session, "softmax-2-1-0", level="layers") as student:
        await student.types("2, 1, 1\r")
        assert student.reads.count("uses the logits in place of") == 1
        assert "The same goes for e^z₂" in student.reads


async def test_the_rows_of_an_epoch_do_not_show_which_samples_are_right(session):
    async with student_drilling(session, "perceptron.epoch", seed=7, level="layers") as student:
        assert any(step.quiet for step in session.drill.sheet.covered)
        while len(steps := session.drill.pending) > 1:
            assert len(steps) == 4
            await student.types(", ".join(right(session.drill.sheet, step) for step in steps) + "\r")
        assert session.drill.step.id == "first"


async def test_a_phone_still_offers_a_hint_after_a_miss(session):
    async with student_drilling(session, "perceptron.output", seed=2, size=PHONE) as student:
        await student.types("0-5\r")
        assert "enter break it up  ? hint" in student.sees
