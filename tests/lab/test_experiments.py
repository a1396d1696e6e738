import re

import pytest
from msgspec.structs import replace

from tests.lab.experimenting import begun, run_to_the_end
from tutor.lab.experiments import experiments, experiments_on
from tutor.lab.results import percent
from tutor.topics import TOPICS

SEEDS = (1, 2)  # an experiment opens on the first, and → goes to the next


@pytest.mark.parametrize("id", experiments())
def test_the_usual_outcome_happens_and_is_told_in_the_runs_own_numbers(id):
    for seed in SEEDS:
        trial = run_to_the_end(begun(id, seed))
        options = trial.experiment.options
        assert [each for each in options if all(map(trial.holds, each.when))] == [trial.experiment.usual], seed
    assert not re.search(r"[{}]|\bnan\b", trial.about_the_run())
    for trial.prediction in options:
        verdict = trial.verdict()
        assert verdict.is_right == (trial.prediction is trial.experiment.usual)
        assert trial.prediction.reply in verdict.explanation
        assert not re.search(r"[{}]|\bnan\b", verdict.explanation)


def test_each_has_one_usual_outcome_and_a_row_on_its_topics_screen():
    assert len(experiments()) >= 10
    assert all([each.reply for each in experiment.options].count("") == 1 for experiment in experiments().values())
    counts = [len(experiments_on(topic)) for topic in TOPICS]
    assert (sum(counts), max(counts) <= len("xyz")) == (len(experiments()), True)


def test_the_numbers_that_are_quoted_are_those_of_the_network_on_the_screen():
    bench = begun("no-activation")
    trial, run = run_to_the_end(bench), bench.run
    right = sum((y >= 0.5) == t for [y], [t] in zip(run.network.outputs(run.train.x), run.train.t, strict=True))
    assert f"the tanh layers got {right * 100 // 250}%" in trial.verdict().explanation
    assert percent(0.996) == "99%"


def test_an_unusual_run_is_told_as_it_went_and_gets_no_explanation_of_the_usual_one():
    bench = begun("which-loss", 9)  # whose huge start happens to be nearly right
    bench.predict(2)
    trial = run_to_the_end(bench)
    verdict = trial.verdict()
    assert trial.results["squared"].accuracy > 0.95
    assert (verdict.is_right, verdict.headline) == (True, "As you predicted: They get about as many right.")
    assert trial.experiment.why not in verdict.explanation
    assert "not what usually happens" in verdict.then


def test_a_changed_setting_leaves_the_experiment_and_a_restart_goes_back():
    bench = begun("circle-units")
    bench.change(replace(bench.setup, eta=3))
    for _ in range(101):
        bench.one_epoch()
    assert (bench.guide, bench.trial.results) == (None, {})
    bench.restart()
    assert (bench.guide, bench.setup.eta, bench.run.epoch) == (bench.trial, 0.1, 0)


def test_a_verdict_goes_when_its_run_is_altered():
    bench = begun("three-classes")
    run_to_the_end(bench)
    setup = bench.setup
    bench.change(replace(setup, eta=3))
    bench.change(setup)
    assert (bench.guide, bench.run.epoch) == (None, 0)


def test_a_setting_that_is_tried_after_a_verdict_starts_from_the_same_weights():
    bench = begun("batch-size")
    start_loss = run_to_the_end(bench).results["single"].start_loss
    bench.change(replace(bench.setup, batch=10))
    assert bench.run.losses == [start_loss]


def test_a_run_that_was_dropped_between_two_others_is_made_again():
    bench = begun("perceptron-rate")
    bench.start()
    bench.work(1)
    setup = bench.setup
    assert bench.guide.is_between_runs
    bench.change(replace(setup, eta=3))
    bench.change(setup)
    assert (bench.guide.results, bench.run.updates) == ({}, 0)


def test_a_new_seed_runs_the_experiment_again_from_its_first_run():
    bench = begun("large-rate")
    first = run_to_the_end(bench).verdict()
    bench.change(replace(bench.setup, seed=2))
    assert (bench.guide.results, bench.setup.eta, bench.setup.seed) == ({}, 0.1, 2)
    assert run_to_the_end(bench).verdict().explanation != first.explanation


def test_a_run_is_reported_in_the_terms_of_the_question():
    trial = run_to_the_end(begun("perceptron-rate"))
    assert trial.about_the_run().startswith(f"It made {trial.results['small'].updates} updates")
