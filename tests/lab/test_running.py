import os
import subprocess
import sys
from itertools import pairwise
from math import inf
from random import Random

import numpy as np
import pytest
from msgspec.structs import replace

from tutor.lab import bench as bench_module
from tutor.lab import commentary
from tutor.lab.bench import Bench
from tutor.lab.choices import Activation
from tutor.lab.knobs import knobs_of
from tutor.lab.setup import Data, Hidden, Setup, Start, remember, remembered
from tutor.lab.training import Ending, Run
from tutor.store.events import Typed

EXPLODING = Setup(Data.CURVE, hidden=(Hidden(8, Activation.LINEAR),) * 3, eta=10)


def test_a_seed_repeats_a_run_however_it_is_cut_up():
    whole, in_pieces, other = Run(Setup()), Run(Setup()), Run(Setup(seed=2))
    whole.train_for(5)
    other.train_for(5)
    in_pieces.step()
    in_pieces.train_until(2.3)
    in_pieces.gradient_sizes()
    in_pieces.train_until(5)
    assert in_pieces.losses == whole.losses != other.losses
    assert (in_pieces.network.values == whole.network.values).all()


def test_the_test_points_are_kept_out_of_training():
    run = Run(Setup(points=100, test_share=0.3))
    train, test = ({tuple(spot) for spot in each.spots.tolist()} for each in (run.train, run.test))
    assert (len(train), len(test), train & test) == (70, 30, set())


def test_a_run_stops_by_itself_once_it_has_learnt_and_can_go_on():
    run = Run(Setup(Data.BLOBS, points=100))
    run.train_until(inf)
    stopped = run.epoch
    assert (run.ending, run.accuracy(run.test), run.losses[-1] < 0.01) == (Ending.SETTLED, 1, True)
    run.go_on()
    run.train_until(inf)
    assert run.epoch >= 2 * stopped


def test_a_run_that_diverges_stops_with_real_numbers():
    run = Run(EXPLODING)
    run.train_for(50)
    assert run.ending is Ending.DIVERGED
    assert np.isfinite([*run.losses, *run.network.values, *run.gradient_sizes()]).all()
    assert "diverged in epoch 1" in commentary.about(run)


def test_a_huge_start_is_not_taken_for_divergence():
    run = Run(replace(EXPLODING, hidden=(Hidden(8, Activation.LINEAR),) * 6, start=Start.HUGE, eta=1e-20))
    run.train_for(2)
    assert (run.losses[0] > 1e9, run.ending) == (True, None)


def test_the_rate_changes_in_mid_run_and_the_shape_restarts_it():
    bench = Bench(Setup())
    bench.one_epoch()
    bench.change(replace(bench.setup, eta=0.3, batch=25))
    bench.one_epoch()
    assert (bench.run.epoch, bench.run.updates) == (2, 25 + 10)
    bench.change(replace(bench.setup, hidden=(Hidden(3),)))
    assert (bench.run.epoch, bench.run.network.sizes) == (0, [2, 3, 1])


def test_a_new_rate_starts_a_converged_perceptron_again():
    bench = Bench(Setup(Data.AND, perceptron=True))
    bench.run.train_until(inf)
    bench.change(replace(bench.setup, eta=1))
    assert bench.run.updates == 0


@pytest.mark.parametrize(
    ("setup", "said"),
    [
        (Setup(Data.XOR_GATE, perceptron=True), "keeps changing but does no better"),
        (Setup(points=50, hidden=(), eta=1000), "higher than at the start"),
        (Setup(Data.BLOBS, points=50), "almost stopped falling"),
    ],
)
def test_a_run_that_stops_by_itself_gives_the_true_reason(setup, said):
    run = Run(setup)
    run.train_until(inf)
    assert said in commentary.about(run)


def test_small_weights_are_not_said_to_be_zero():
    run = Run(Setup(Data.AND, perceptron=True, start=Start.ZERO, eta=0.001))
    run.step()
    assert "w₁ = 0 and w₂ = 0, and its bias is b = −0.001." in commentary.about(run)


def test_a_watched_run_starts_slowly_and_gains_speed(monkeypatch):
    now, bench, epochs = [1e9], Bench(Setup()), [0]
    monkeypatch.setattr(bench_module, "perf_counter", lambda: now[0])
    bench.start()
    for _ in range(5):
        for _ in range(50):
            now[0] += 0.02
            bench.work(inf)
        epochs.append(bench.run.epoch)
    paces = [later - earlier for earlier, later in pairwise(epochs)]
    assert (3 <= paces[0] <= 6, paces == sorted(paces), paces[-1] < 20) == (True, True, True)


@pytest.mark.parametrize("seed", range(2))
def test_any_turns_of_the_settings_give_a_run_that_can_be_trained_described_and_kept(seed, session):
    rng, bench = Random(seed), Bench(Setup(points=50))
    for _ in range(150):
        knob = rng.choice(knobs_of(bench))
        rng.choice([turn for turn in (knob.lower, knob.higher) if turn])()
        assert next(each for each in knobs_of(bench) if each.id == knob.id).shown != knob.shown
        bench.one_update()
        assert "nan" not in commentary.about(bench.run)
    remember(session.store, bench.setup)
    assert remembered(session.store) == bench.setup


@pytest.mark.parametrize("kept", ['{"hidden": [[900, "tanh"]]}', '{"data": "file"}', '{"momentum": 1}', "[", ""])
def test_a_kept_set_up_that_can_not_be_used_gives_the_default(session, kept):
    session.store.record(Typed("lab", {"setup": kept}))
    assert remembered(session.store) == Setup()


def python(code, **env):
    return subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, env=os.environ | env).stdout


def test_home_a_topic_a_lesson_and_a_drill_start_without_numpy():
    modules = ", ".join(f"tutor.ui.screens.{name}" for name in ("home", "topic", "lesson", "drill", "commands"))
    code = f"import sys, tutor.commands.drill, tutor.ui.app, {modules}, tutor.lab.experiments as e; e.experiments()"
    assert python(f"{code}; print('numpy' in sys.modules)") == "False\n"


@pytest.mark.skipif(sys.platform != "linux", reason="it counts threads in /proc")
@pytest.mark.parametrize("module", ["tutor.commands.lab", "tutor.ui.screens.lab.screen"])
def test_numpy_has_one_thread(module):
    work = "numpy.ones((300, 300)).dot(numpy.ones((300, 300)))"
    code = f"import {module}, numpy, os; {work}; print(len(os.listdir('/proc/self/task')))"
    assert python(code, OPENBLAS_NUM_THREADS="4") == "1\n"
