"""Words a network problem, stating each convention that matters to it."""

from collections.abc import Sequence

from tutor.engine.notation import in_symbols
from tutor.engine.worksheet import Step, Worksheet
from tutor.problems import losses
from tutor.problems.activations import STEP_RULE
from tutor.problems.givens import MOST_NAMED, named
from tutor.problems.network.setting import Pass, Setting
from tutor.words import in_words, listed


def stated(setting: Setting, passes: Sequence[Pass]) -> str:
    sheet, first = setting.sheet, passes[0]
    facts = _equations(sheet, first) if setting.letters else []
    if setting.loss and setting.loss != "output":
        facts.append(losses.stated(setting.loss, summed=len(first.a[-1]) > 1))
    targets = first.sample.t if setting.samples == 1 and len(first.sample.t) <= MOST_NAMED else []
    facts += [sheet.state(ref) for ref in (*targets, setting.eta, setting.l2) if ref]
    sentences = [", ".join(facts) + "."] if facts else []
    if setting.matrices:
        functions = ", then ".join(layer.activation.title for layer in first.layers)
        sentences.append(
            f"Each row of X is a sample, each row of W is a unit, and Z = XWᵀ + 1bᵀ. Units are {functions}."
        )
    return " ".join(sentences + _conventions(setting, passes))


def task(setting: Setting, first: Pass, *, by_default: bool) -> str:
    return f"Find {_everything(setting, first) if by_default else _named(setting, setting.sheet.ask)}."


def _equations(sheet: Worksheet, sweep: Pass) -> list[str]:
    """Which edge each lettered weight is on."""
    equations = []
    for layer, nets, outputs in zip(sweep.layers, sweep.z, sweep.a, strict=True):
        for z, a in zip(nets, outputs, strict=True):
            net = in_symbols(sheet.steps[z.id].formula, sheet.exact.__getitem__)
            output = net if layer.activation.name == "linear" else f"{layer.activation.title}({net})"
            equations.append(f"{a.symbol} = {output}")
    return equations


def _conventions(setting: Setting, passes: Sequence[Pass]) -> list[str]:
    sheet = setting.sheet
    layers = passes[0].layers
    said = []
    if leaks := [sheet.givens[id] for layer in layers for id in layer.activation.leak.needs]:
        said.append(f"A leaky ReLU gives αz below 0, with α = {listed(list(dict.fromkeys(leaks)))}.")
    if any(layer.activation.name == "step" for layer in layers):
        said.append(STEP_RULE)
    if not setting.loss:
        return said
    symbol = setting.loss_symbol
    if setting.objective_symbol == "J":
        pooled = f"the {'mean' if setting.mean else 'sum'} of {symbol}" if setting.batch > 1 else symbol
        over = f" over each batch of {setting.batch}" if 1 < setting.batch < setting.samples else ""
        penalty = f" + {setting.penalty.stated}" if setting.penalty else ""
        penalty += ", biases not penalised" if penalty and any(layer.biases for layer in layers) else ""
        said.append(f"J = {pooled}{over}{penalty}.")
    if setting.batch == 1 < setting.samples and setting.eta:
        said.append("Update after each sample.")
    if any(step.id.startswith("delta.") for step in sheet.covered):
        said.append(f"Here δ = {'−' if setting.delta_sign < 0 else ''}∂{symbol}/∂z.")
    if not setting.train_bias and any(layer.biases for layer in layers):
        said.append("Biases stay fixed.")
    for layer in layers:
        if layer.activation.kinked and any(
            not sheet.exact[z.id] for sweep in passes for z in sweep.z[layer.number - 1]
        ):
            below = "0" if layer.activation.name == "relu" else "α"
            said.append(f"At z = 0, take the slope as {layer.activation.slope_at_zero or below}.")
            break
    return said


def _everything(setting: Setting, sweep: Pass) -> str:
    if not setting.loss:
        outputs = "the output y" if len(sweep.a[-1]) == 1 else "the outputs"
        return outputs + (f" for each of the {setting.samples} samples" if setting.samples > 1 else "")
    what = "weight and bias" if setting.train_bias and any(layer.biases for layer in sweep.layers) else "weight"
    if not setting.eta:
        return f"the gradient of {setting.objective_symbol} for every {what}"
    return f"every {what} after {in_words(setting.updates, 'step')}"


def _named(setting: Setting, ask: Sequence[Step]) -> str:
    if len(ask) > MOST_NAMED:
        return named(setting.sheet)
    by_time: dict[int, list[str]] = {}
    for step in ask:
        by_time.setdefault(_updates_before(setting, step), []).append(_name(step))
    return ", then ".join(
        listed(names) + (f" after {in_words(time, 'step')}" if time else "") for time, names in sorted(by_time.items())
    )


def want_each(setting: Setting) -> None:
    for step in setting.sheet.ask:
        time = _updates_before(setting, step)
        qualifier = (
            f" after {in_words(time, 'step')}"
            if time
            else (" before any update" if step.symbol == "L" and bool(setting.eta) else "")
        )
        setting.sheet.want(step, _name(step), qualifier)


def _name(step: Step) -> str:
    return "the loss" if step.symbol in ("L", "new L") else step.symbol.removeprefix("new ")


def _updates_before(setting: Setting, step: Step) -> int:
    if not setting.eta:
        return 0
    epoch, sample = divmod(step.scene - 1, setting.samples)
    return epoch * setting.updates // setting.epochs + sample // setting.batch + bool(step.replaces)
