"""`nn-tutor lab`: the lab's screen or, with --epochs or --json, a run with no screen."""

import re
from argparse import Namespace
from functools import partial
from math import inf
from pathlib import Path
from typing import TYPE_CHECKING, Any

from msgspec.structs import replace

from tutor.commands import fullscreen
from tutor.commands.output import print_json, print_lines, wrapped
from tutor.errors import InputError, quoted, suggestion
from tutor.lab.bench import Bench
from tutor.lab.choices import Activation, Optimiser, Speed
from tutor.lab.commentary import score
from tutor.lab.csv_file import read_table
from tutor.lab.data import Table
from tutor.lab.experiments import Experiment, experiments
from tutor.lab.results import results_of
from tutor.lab.setup import (
    LARGEST_ETA,
    LARGEST_SEED,
    MOST_LAYERS,
    MOST_UNITS,
    WHOLE_BATCH,
    Data,
    Hidden,
    Setup,
    remembered,
)
from tutor.lab.training import Ending, Run
from tutor.words import counted, listed

if TYPE_CHECKING:
    from tutor.ui.base import TutorScreen

_MOST_EPOCHS = 1_000_000
_TEST_SHARE_OF_A_FILE = 0.2
_NAMED_DATA = [each.value for each in Data if each is not Data.FILE]


def run(args: Namespace) -> int:
    experiment = _experiment(args.experiment)
    base = experiment.setup_of(experiment.runs[0]) if experiment else Setup()
    changes, file = _changes(args, base)
    setup = replace(base, **changes)
    if setup.perceptron and args.batch not in (None, 1):
        raise InputError("--batch: a perceptron takes one point at a time.")
    if setup.perceptron and setup.optimiser is not Optimiser.SGD:
        raise InputError("--optimiser: a perceptron has its own rule. For one unit with an optimiser, use --layers 0.")
    if setup.perceptron and not Run(setup, file).setup.perceptron:
        raise InputError("a perceptron needs data with two classes. For other data, use --layers 0.")
    if args.json or args.epochs is not None:
        return _train(Run(setup, file), args)
    fullscreen.require_terminal()
    session = fullscreen.new_session()
    # A command that names any setting starts from the defaults, so that it opens the same lab for everyone.
    bench = Bench(setup if changes else remembered(session.store), file, full_speed=args.speed == Speed.FULL)
    if experiment:
        bench.begin(experiment, setup.seed)
        bench.change(setup)
    return fullscreen.show(session, partial(_screen, bench))


def _screen(bench: Bench) -> "TutorScreen":
    from tutor.ui.screens.lab.screen import LabScreen

    return LabScreen(bench)


def _train(run: Run, args: Namespace) -> int:
    if args.epochs is None:
        run.train_until(inf)
    else:
        run.train_for(_within(args.epochs, 0, _MOST_EPOCHS, "--epochs"))
    diverged = run.ending is Ending.DIVERGED
    if not args.json:
        if diverged:
            said = f"The run diverged in epoch {run.epoch + 1}. Try a smaller --eta."
        else:
            said = f"After {counted(run.epoch, 'epoch')}: {score(results_of(run))}"
        print_lines([wrapped(f"{run.table.note} {said}".strip())])
        return 0
    numbers = {
        "loss": run.losses[-1],
        "accuracy": run.accuracy(run.train),
        "test_loss": run.test_losses[-1] if run.test_losses else None,
        "test_accuracy": run.accuracy(run.test),
    }
    facts = {"diverged": diverged, "points": len(run.train.x), "test_points": len(run.test.x)}
    note = {"note": run.table.note} if run.table.note else {}
    print_json({"epochs": run.epoch, **(dict.fromkeys(numbers) if diverged else numbers), **facts, **note})
    return 0


def _experiment(name: str | None) -> Experiment | None:
    if name is None:
        return None
    if name.lower() not in experiments():
        hint = suggestion(name.lower(), experiments()) or f" The experiments are {listed(list(experiments()))}."
        raise InputError(f"{quoted(name)} is not an experiment.{hint}")
    return experiments()[name.lower()]


def _changes(args: Namespace, base: Setup) -> tuple[dict[str, Any], Table | None]:
    """Returns the fields of the set-up that the options give, and the data of any file that they name."""
    changes: dict[str, Any] = {}
    file = None
    if args.data is not None and args.data.lower() in _NAMED_DATA:
        changes["data"] = Data(args.data.lower())
    elif args.data is not None:
        file = _file(args.data)
        changes |= {"data": Data.FILE, "test_share": _TEST_SHARE_OF_A_FILE}
    if args.layers is not None or args.activation is not None:
        changes |= _layers(args.layers, args.activation, base)
    if args.eta is not None:
        if not 0 < args.eta <= LARGEST_ETA:
            raise InputError(f"--eta: expected a number above 0, and up to {LARGEST_ETA}.")
        changes["eta"] = args.eta
    if args.optimiser is not None:
        changes["optimiser"] = _optimiser(args.optimiser)
    if args.batch is not None:
        if args.batch < 1:
            raise InputError("--batch: expected 1 or more.")
        changes["batch"] = min(args.batch, WHOLE_BATCH)
    if args.seed is not None:
        changes["seed"] = _within(args.seed, 0, LARGEST_SEED, "--seed")
    return changes, file


def _file(name: str) -> Table:
    if re.fullmatch(r"[\w -]{0,40}", name) and not Path(name).is_file():
        hint = suggestion(name.lower(), _NAMED_DATA) or f" The data sets are {listed(_NAMED_DATA)}."
        raise InputError(f"--data: {quoted(name)} is not a data set or a file.{hint}")
    return read_table(name)


def _layers(sizes: str | None, activations: str | None, base: Setup) -> dict[str, Any]:
    is_a_perceptron = base.perceptron if sizes is None else sizes.lower() == "perceptron"
    units = [layer.units for layer in base.hidden] if sizes is None else _sizes(sizes)
    usual = base.hidden[0].activation if base.hidden else Activation.TANH
    functions = [usual] if activations is None else list(map(_activation, activations.split(",")))
    if activations is not None and (is_a_perceptron or not units):
        raise InputError("--activation: it is for hidden layers, and there are none. Add them with --layers 4,2.")
    if len(functions) not in (1, len(units)):
        raise InputError(f"--activation: give one for all the hidden layers, or one for each of the {len(units)}.")
    if len(functions) == 1:
        functions *= len(units)
    return {"perceptron": is_a_perceptron, "hidden": tuple(map(Hidden, units, functions))}


def _sizes(text: str) -> list[int]:
    if text.lower() in ("", "0", "none", "perceptron"):
        return []
    sizes = re.split(r"[,\s]+", text.strip(", "))
    if len(sizes) > MOST_LAYERS or not set(sizes) <= set(map(str, range(1, MOST_UNITS + 1))):
        wanted = f"up to {MOST_LAYERS} hidden sizes from 1 to {MOST_UNITS}, such as 4,2; or 0 for none, or perceptron"
        raise InputError(f"--layers: expected {wanted}. You gave {quoted(text)}.")
    return list(map(int, sizes))


def _activation(text: str) -> Activation:
    from tutor.problems.activations import SYNONYMS
    from tutor.problems.givens import choose

    return Activation(choose(text, {each.value: SYNONYMS[each] for each in Activation}, "--activation"))


def _optimiser(text: str) -> Optimiser:
    from tutor.problems.givens import choose
    from tutor.problems.optimisers.keys import SYNONYMS

    return Optimiser(choose(text, SYNONYMS, "--optimiser"))


def _within(value: int, least: int, most: int, option: str) -> int:
    if not least <= value <= most:
        raise InputError(f"{option}: expected a whole number from {least} to {most:,}.")
    return value
