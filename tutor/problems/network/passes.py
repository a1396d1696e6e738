"""The order of a network's working: each batch's passes, and then its update."""

from decimal import Decimal
from itertools import chain, repeat

from tutor.engine.formula import Ref
from tutor.engine.worksheet import Step, Worksheet
from tutor.problems.givens import id_parts
from tutor.problems.layers import Parameters
from tutor.problems.network.backward import add_loss, backward
from tutor.problems.network.forward import forward
from tutor.problems.network.setting import Pass, Sample, Setting
from tutor.problems.network.update import batch_loss, look_ahead, update


def work(setting: Setting, layers: list[Parameters], samples: list[Sample]) -> tuple[list[Pass], list[Ref]]:
    """Adds every pass. Returns the passes and the final answer: the outputs, the gradients or the last new values."""
    batches = [samples[start : start + setting.batch] for start in range(0, len(samples), setting.batch)]
    passes: list[Pass] = []
    final: list[Ref] = []
    stale = None  # the layers before the last update
    for time, batch in enumerate(chain.from_iterable(repeat(batches, setting.epochs)), 1):
        ahead = look_ahead(setting, layers, time, scene=len(passes) + 1)
        looks_ahead = _ids(ahead) != _ids(layers)
        sweeps = [Pass(len(passes) + index, time, sample, ahead, looks_ahead) for index, sample in enumerate(batch, 1)]
        passes += sweeps
        for sweep in sweeps:
            forward(setting, sweep, stale)
            if setting.loss:
                backward(setting, sweep)
            else:
                final += sweep.a[-1]
        if setting.loss:
            gradients, new_values, updated = update(setting, sweeps, layers)
            if setting.eta:
                final, stale, layers = new_values, layers, updated
            else:
                final += gradients
    final += [ref for sweep in passes for ref in sweep.dx]
    if not setting.loss_after:
        return passes, final
    for time, batch in enumerate(batches, setting.updates + 1):
        sweeps = [Pass(len(passes) + index, time, sample, layers) for index, sample in enumerate(batch, 1)]
        passes += sweeps
        final.append(_new_loss(setting, sweeps, stale))
    return passes, final


def _ids(layers: list[Parameters]) -> list[str]:
    return [ref.id for layer in layers for ref in layer.weights_and_biases]


def _new_loss(setting: Setting, batch: list[Pass], stale: list[Parameters] | None) -> Ref:
    for sweep in batch:
        forward(setting, sweep, stale)
        add_loss(setting, sweep)
    objective = batch_loss(setting, batch)
    assert batch[0].loss
    return objective if setting.has_an_objective else batch[0].loss


def fill_in_twins(sheet: Worksheet) -> None:
    """Makes each value that repeats another of its layer a copy of the first.

    Equal deltas are what keeps twin units together, so both deltas are still asked for.
    """
    first: dict[tuple[str, Decimal], Step] = {}
    for step in sheet.covered:
        twin = first.setdefault((step.group, sheet.exact[step.id]), step)
        if twin is not step and step not in sheet.ask and id_parts(step.id).name != "delta":
            step.formula, step.on_paper = Ref(twin.id, twin.symbol), step.formula
