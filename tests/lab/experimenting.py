from tutor.lab.bench import Bench
from tutor.lab.experiments import experiments
from tutor.lab.setup import Setup


def run_to_the_end(bench):
    """As a learner does who presses Space until there is a verdict."""
    while not bench.trial.is_over:
        bench.start()
        while bench.is_running:
            bench.work(1)
    return bench.trial


def begun(id, seed=None):
    bench = Bench(Setup(), full_speed=True)
    bench.begin(experiments()[id], seed)
    return bench
