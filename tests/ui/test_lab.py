import asyncio
import re
from functools import partial
from random import Random

import pytest

from tests.lab.experimenting import begun, run_to_the_end
from tests.support.student import PHONE, SIZES, USUAL, student_at
from tests.support.terminal import NN_TUTOR, Terminal
from tutor import texts
from tutor.lab.bench import Bench
from tutor.lab.csv_file import read_table
from tutor.lab.experiments import experiments
from tutor.lab.setup import Activation, Data, Hidden, Setup, Start, remembered
from tutor.lab.training import Run
from tutor.ui.medium import use_palette
from tutor.ui.palette import POSITIVES, on_shade
from tutor.ui.pictures.lab.answers import draw_answers
from tutor.ui.pictures.lab.charts import draw_gradients, draw_loss
from tutor.ui.pictures.lab.units import draw_units
from tutor.ui.screens.lab.screen import LabScreen
from tutor.ui.screens.lab.story import story, what_next
from tutor.ui.screens.studying import lesson_screen


def in_the_lab(session, bench, size=USUAL):
    return student_at(session, partial(LabScreen, bench), size=size)


async def until(student, text):
    async with asyncio.timeout(30):
        while text not in student.reads:
            await asyncio.sleep(0.05)


def epoch(text):
    return int(re.search(r"epoch (\d+)", text)[1])


async def test_run_pause_step_and_restart(session):
    async with student_at(session) as student:
        await student.types("l")
        first, bench = student.sees, student.app.screen.bench
        await student.types("ssu")
        assert "epoch 2 + 10 of 250" in student.sees
        await student.types(" ")
        await until(student, "epoch 3 ")
        await student.types(" ")
        assert (bench.is_running, epoch(student.sees)) == (False, bench.run.epoch)
        await student.types("r")
        assert student.sees == first


async def test_nothing_trains_behind_the_menu_and_the_run_then_goes_on(session):
    bench = Bench(Setup())
    async with in_the_lab(session, bench) as student:
        await student.types(" /")
        held = bench.run.updates
        await asyncio.sleep(0.3)
        assert bench.run.updates == held
        await student.types("\x1b")
        await until(student, f"epoch {bench.run.epoch + 1} ")
        await student.types("/pause\r")
        assert "· paused" in student.sees


@pytest.mark.parametrize("size", SIZES, ids=str)
async def test_settings_change_by_key_and_click_and_are_remembered_in_one_event(session, new_session, size):
    async with student_at(session, size=size) as student:
        await student.types("l", "right", "down", "right")
        assert "How many hidden layers" in student.reads
        await student.clicks("Layer 1 units")
        await student.clicks("‹")
        assert "2-3-4-1" in student.sees
    assert len(session.store.events()) == 1
    async with student_at(new_session(), size=size) as student:
        await student.types("l")
        assert ("2-3-4-1" in student.sees, "spiral" in student.sees) == (True, True)


async def test_a_run_that_diverges_says_so(session):
    bench = Bench(Setup(Data.CURVE, hidden=(Hidden(8, Activation.LINEAR),) * 2, eta=10))
    async with in_the_lab(session, bench) as student:
        await student.types(" ")
        await until(student, "The run diverged")
        assert not re.search(r"\b(nan|inf)\b", student.sees)


@pytest.mark.parametrize("size", SIZES, ids=str)
async def test_an_experiment_from_a_wrong_prediction_to_its_explanation(session, size):
    async with student_at(session, size=size) as student:
        await student.types("2x")
        student.app.screen.bench.full_speed = True
        assert "What will it do on XOR?" in student.reads
        await student.types("b\r")
        await until(student, "Press Space for the next run")
        await student.types(" ")
        await until(student, "Not this time. It keeps changing")
        await student.waits()  # for the pane to grow to the whole verdict
        assert f"On XOR it made {student.app.screen.bench.run.updates} updates" in student.reads
        assert "Three right is possible" in student.reads
        await student.presses("left")
        assert "Not this time" not in student.reads
        assert "Now add the extra input" in student.reads and "Press p to practise" in student.reads
        assert session.store.events() == []  # it cost nothing, and did not replace the learner's own settings
        await student.types("p")
        assert session.drill.problem.skill.startswith("separability.")
        await student.presses("escape")
    assert remembered(session.store) == Setup()


async def test_the_end_of_a_lesson_and_the_labs_list_lead_to_experiments(session):
    async with student_at(session, partial(lesson_screen, "forward")) as student:
        await student.presses("ctrl+n", "y")
        await student.clicks("How many units does a circle need?")
        assert "Three units are enough." in student.sees
        await student.types("e")
        await student.clicks("Can the weights start at zero?")
        assert "Only the random start learns it." in student.sees
        await student.types("e0")
        assert "Your own run" in student.sees


@pytest.mark.parametrize("id", experiments())
def test_a_question_and_any_verdict_fit_a_phone(id):
    bench, width = begun(id), PHONE[0] - 2
    rows = [len(story(bench, None, width))]
    trial = run_to_the_end(bench)
    for option in trial.experiment.options:
        trial.prediction = option
        rows.append(len(story(bench, None, width) + what_next(bench, width, may_practise=True)))
    assert max(rows) <= 14


async def work_the_drill(student, session):
    sheet = session.drill.sheet
    await student.types("".join(f"{sheet.exact[step.id]:.6f}\r" for step in sheet.asked))
    return sheet


@pytest.mark.parametrize("leaving", ["\r", "\x1b"])
async def test_an_update_that_is_worked_by_hand_is_applied(session, leaving):
    bench = Bench(Setup(hidden=(), batch=1, eta=1))
    async with in_the_lab(session, bench) as student:
        before = bench.run.network.values.copy()
        await student.types("h\x1b")
        assert (bench.run.network.values == before).all()
        await student.types("h")
        assert f"{abs(before[0]):.2f}".rstrip("0") in student.sees
        sheet = await work_the_drill(student, session)
        await student.types(leaving)
        assert ("After your update" in student.sees, "The loss at your point fell" in student.reads) == (True, True)
        await student.types("\r")
        assert "epoch 0 + 1 of 250" in student.sees
    assert bench.run.network.values.tolist() == [float(sheet.exact[id]) for id in ("w.1.1.1", "w.1.1.2", "b.1.1")]


async def test_a_network_that_is_too_large_for_a_pencil_can_be_made_small(session):
    bench = Bench(Setup(hidden=(Hidden(4), Hidden(2))))
    async with in_the_lab(session, bench) as student:
        await student.types("h")
        assert "25 weights and biases" in student.reads
        await student.types("y")
        assert ("Update 1, by hand" in student.sees, bench.run.network.sizes) == (True, [2, 2, 1])


async def test_working_by_hand_does_not_take_the_place_of_an_open_drill(session):
    async with student_at(session) as student:
        await student.types("41")
        drill = session.drill
        student.app.push_screen(LabScreen(Bench(Setup())))
        await student.waits()
        await student.types("h")
        assert (session.drill is drill, "A problem is open" in student.reads) == (True, True)


@pytest.mark.parametrize("data", [Data.AND, Data.THREE, Data.CURVE])
async def test_every_view_is_all_ascii(session, monkeypatch, data):
    monkeypatch.setenv("NN_TUTOR_ASCII", "1")
    async with in_the_lab(session, Bench(Setup(data)), PHONE) as student:
        for _ in range(3):
            await student.types("s\t")
            assert student.sees.isascii()


@pytest.fixture
def no_colour():
    use_palette("terminal")
    yield
    use_palette("dark")


def test_the_shading_is_on_the_side_that_the_weights_say(no_colour):
    run = Run(Setup(Data.AND, perceptron=True))
    run.network.values[:] = 1, 1, -1.5
    rows = [line.plain for line in draw_answers(run, 40, 21)][:-1]
    [(x, y)] = [(row.index("●"), y) for y, row in enumerate(rows) if "●" in row]
    assert (x > 20, y < 10, rows[y][x - 1 : x + 2]) == (True, True, "░●░")
    assert sum(row.count(" ○ ") for row in rows) == 3


def test_a_point_on_the_boundary_has_the_shade_of_the_class_that_it_gets():
    run = Run(Setup(Data.AND, perceptron=True))
    run.network.values[:] = 2, 1, -3
    for width, height in [(42, 13), (42, 7), (40, 18), (80, 35)]:
        [row] = [line for line in draw_answers(run, width, height)[:-1] if "●" in line.plain]
        at = row.plain.index("●")
        [style] = [span.style for span in row.spans if span.start <= at < span.end]
        assert style == on_shade("lit", POSITIVES[-1])


def test_each_picture_keeps_to_its_room():
    rng = Random(1)
    for _ in range(60):
        hidden = tuple(Hidden(rng.randint(1, 8), rng.choice(list(Activation))) for _ in range(rng.randint(0, 6)))
        data = rng.choice([each for each in Data if each is not Data.FILE])
        run = Run(Setup(data, points=20, hidden=hidden, start=rng.choice(list(Start)), eta=rng.choice([0.1, 10])))
        run.train_for(rng.randint(0, 30))
        width, height = rng.randint(27, 90), rng.randint(1, 30)
        for draw in (draw_answers, draw_units, draw_gradients, partial(draw_loss, epochs=float("inf"))):
            lines = draw(run, width, height)
            assert len(lines) <= height, draw
            assert all(line.cell_len <= width for line in lines), draw


def test_in_a_real_terminal_a_run_stops_by_itself_and_then_sends_nothing(home):
    with Terminal([NN_TUTOR, "lab", "--data", "blobs", "--speed", "full"], home) as terminal:
        terminal.wait_for("space run")
        terminal.send(" ")
        terminal.wait_for("the run has paused")
        terminal.settle(1)
        drawn_in_pieces, sent = [dict(terminal.screen.buffer[y]) for y in range(24)], terminal.received
        terminal.settle(1)
        assert (terminal.received, epoch(terminal.text) >= 100) == (sent, True)
        terminal.resize(80, 24)  # which has it draw every cell again
        terminal.settle(1)
        assert terminal.received > sent
        assert [dict(terminal.screen.buffer[y]) for y in range(24)] == drawn_in_pieces


async def test_a_large_frame_is_sent_in_pieces_that_add_up_to_it(session):
    bench = Bench(Setup(Data.THREE))
    async with in_the_lab(session, bench, (200, 60)) as student:
        pane = student.app.screen.query_one("#answers")
        bench.run.train_for(5)
        costs = [pane.show_more(2000)]
        while pane.is_in_mid_frame:
            costs.append(pane.show_more(2000))
        await student.waits()
        in_pieces = student.strips
        pane.start_afresh()
        await student.waits()
        assert (len(costs) > 3, max(costs) < 4000, student.strips == in_pieces) == (True, True, True)


async def test_a_setting_that_is_out_of_sight_is_not_changed(session):
    bench = Bench(Setup())
    async with in_the_lab(session, bench) as student:
        await student.presses("tab", "right")
        assert (bench.setup, "‹ circle ›" in student.sees) == (Setup(), True)


async def mash_the_lab(session, seed, presses):
    rng = Random(seed)
    bench = Bench(Setup(points=50), read_table(str(texts.FOLDER / "examples" / "results.csv")))
    keys = [*["left", "right", "down"] * 4, "up", "space", "tab", "enter", "escape", *"suthyreab"]
    async with in_the_lab(session, bench, rng.choice(SIZES)) as student:
        lab = student.app.screen
        for _ in range(presses):
            if rng.random() < 0.1:
                await student.resizes(*rng.choice([*SIZES, (44, 20), (72, 20), (110, 20), (140, 34)]))
            elif (key := rng.choice(keys)) != "escape" or student.app.screen is not lab:
                await student.presses(key if student.app.screen is lab else rng.choice([key, "escape"]))
            assert student.app.return_code is None
            assert not re.search(r"\b(nan|inf)\b|can't be opened", student.sees)


async def test_no_run_of_keys_breaks_the_lab(session):
    await mash_the_lab(session, 1, 50)


async def test_a_small_window_shows_the_setting_that_an_experiment_varies(session):
    async with student_at(session) as student:
        await student.types("ox")
        student.app.screen.bench.full_speed = True
        await student.types("a\r")
        await until(student, "Press Space for the next run")
        assert re.search(r"▸ Optimiser +‹ plain descent ›", student.sees)
