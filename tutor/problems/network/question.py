"""Words a network problem, stating each convention that matters to it."""

from collections.abc import Sequence
from itertools import groupby

from tutor.engine.formula import Ref
from tutor.engine.notation import in_symbols
from tutor.engine.symbols import without_new
from tutor.engine.worksheet import Step, Worksheet
from tutor.problems import hinge, losses
from tutor.problems.activations import DEFINED
from tutor.problems.givens import MOST_NAMED, id_parts, named
from tutor.problems.layers import Parameters
from tutor.problems.network.setting import Pass, Setting
from tutor.words import in_words, listed

# What a question calls one step, and several steps, of each quantity.
_NOUNS = {
    "w": ("weight", "weights"),
    "b": ("bias", "biases"),
    "theta": ("threshold", "thresholds"),
    "net": ("weighted sum", "weighted sums"),
    "dtheta": ("gradient", "gradients"),
    "dx": ("gradient", "gradients"),
    "dw": ("gradient", "gradients"),
    "db": ("gradient", "gradients"),
    "z": ("net input", "net inputs"),
    "a": ("output", "outputs"),
}


def stated(setting: Setting, passes: Sequence[Pass]) -> str:
    first = passes[0]
    sentences = [*_network(setting, first), *_training(setting, first), *_conventions(setting, passes)]
    if setting.samples > 1:
        y = first.layers[-1].units[-1]
        which = "the output" if len(first.a[-1]) == 1 else f"output {len(first.a[-1])}"
        sentences.append(f"Here {y}{setting.tag(1)} is {which} for sample 1.")
    return " ".join(sentences)


def task(setting: Setting, first: Pass, *, by_default: bool) -> str:
    return f"Find {_everything(setting, first) if by_default else _named(setting, setting.sheet.ask)}."


def _network(setting: Setting, sweep: Pass) -> list[str]:
    """Returns the sentences that say how the weights are written.

    They are left out for training, where the learner has already met the usual way.
    """
    layers = sweep.layers
    if setting.letters:
        first, *rest = (weight.symbol for layer in layers for row in layer.weights for weight in row)
        weights = f"weights {first} to {rest[-1]}" if rest else f"weight {first}"
        return [f"A network with the {weights} has {listed(_equations(setting.sheet, sweep))}."]
    if setting.matrices:
        return _matrices(layers)
    if setting.loss:
        return []
    sender, unit = layers[0].senders[0], layers[0].units[0]
    bias = f", and the {layers[0].bias_noun} of {unit} is {layers[0].biases[0].symbol}" if layers[0].biases else ""
    notation = f"The weight from {sender} to {unit} is written w({sender}→{unit}){bias}."
    hidden = sum(len(layer.units) for layer in layers[:-1])
    sizes = [(len(layers[0].senders), "input"), (hidden, "hidden unit"), (len(layers[-1].units), "output")]
    return [f"A network has {listed([in_words(*size) for size in sizes if size[0]])}.", notation]


def _matrices(layers: Sequence[Parameters]) -> list[str]:
    functions = ", then ".join(layer.activation.title for layer in layers)
    line, product = ("column", "XW") if layers[0].by_column else ("row", "XWᵀ")
    rows = f"Each row of X is a sample, and each {line} of W holds one unit's weights."
    formula = f"The {'weighted sums are net' if layers[0].has_thresholds else 'net inputs are Z'} = {product}."
    if any(layer.biases and not layer.has_thresholds for layer in layers):
        formula = f"The net inputs are Z = {product} + 1bᵀ, which adds the biases b to every row."
    return [rows, formula, f"The units are {functions}."]


def _training(setting: Setting, sweep: Pass) -> list[str]:
    sheet, said = setting.sheet, []
    if setting.loss and setting.loss != "output":
        targets = sweep.sample.t if setting.samples == 1 and len(sweep.sample.t) <= MOST_NAMED else []
        values = listed([sheet.state(target) for target in targets]) if targets else "t"
        said.append(losses.introduced(setting.loss, target=values, summed=len(sweep.a[-1]) > 1))
        if setting.loss in losses.HINGES:
            said.append(hinge.AT_A_CORNER)
    if setting.loss and setting.has_an_objective:
        said.append(_objective(setting, sweep.layers))
    if setting.eta:
        said.append(f"The learning rate is {sheet.state(setting.eta)}.")
    if setting.optimiser and (rule := setting.optimiser.stated()):
        said.append(rule)
    if setting.eta and setting.batch == 1 < setting.samples:
        said.append("There is an update after each sample.")
    return said


def _objective(setting: Setting, layers: Sequence[Parameters]) -> str:
    symbol, penalty = setting.loss_symbol, setting.penalty
    over = f"each batch of {setting.batch}" if setting.batch < setting.samples else "the samples"
    pooled = f"The objective J is the {'mean' if setting.mean else 'sum'} of {symbol} over {over}"
    if not (penalty and setting.l2):
        return f"{pooled}."
    about = penalty.introduced(setting.sheet.state(setting.l2), has_biases=any(layer.biases for layer in layers))
    if setting.batch > 1:
        return f"{pooled}, plus {penalty.stated}, which is {about}."
    return f"The objective J = {symbol} + {penalty.stated} adds {about}."


def _delta(setting: Setting) -> list[str]:
    """Returns the sentence that says what δ means, if the working has one."""
    if not any(id_parts(step.id).name == "delta" for step in setting.sheet.covered):
        return []
    formula = f"δ = {'−' if setting.delta_sign < 0 else ''}∂{setting.loss_symbol}/∂z"
    setting.sheet.parts.delta = formula
    if setting.loss == "output":
        return [f"For the output y, a unit with net input z has the gradient {formula}."]
    return [f"A unit with net input z has the error signal {formula}."]


def _equations(sheet: Worksheet, sweep: Pass) -> list[str]:
    """Returns each unit's equation, which shows the edge that each lettered weight is on."""
    equations = []
    for layer, nets, outputs in zip(sweep.layers, sweep.z, sweep.a, strict=True):
        for z, a in zip(nets, outputs, strict=True):
            net = in_symbols(sheet.steps[z.id].formula, sheet.exact.__getitem__)
            if layer.has_thresholds:
                weighted = sheet.steps[sheet.steps[z.id].formula.needs[0]]
                net = net.replace(weighted.symbol, in_symbols(weighted.formula, sheet.exact.__getitem__))
            net = f"gain·({net})" if layer.activation.gain else net
            output = net if layer.activation.name == "linear" else f"{layer.activation.title}({net})"
            equations.append(f"{'the output ' if layer is sweep.layers[-1] else ''}{a.symbol} = {output}")
    return equations


def _conventions(setting: Setting, passes: Sequence[Pass]) -> list[str]:
    sheet = setting.sheet
    layers = passes[0].layers
    said = []
    if leaks := [sheet.givens[id] for layer in layers for id in layer.activation.leak.needs]:
        said.append(
            f"A leaky ReLU multiplies a negative net input by the leak α = {listed(list(dict.fromkeys(leaks)))}."
        )
    if any(layer.has_thresholds for layer in layers):
        said.append("A unit's net input is z = net − θ, where net is its weighted sum and θ is its threshold.")
    said += [DEFINED[name] for name in dict.fromkeys(layer.activation.name for layer in layers) if name in DEFINED]
    said += _gains(sheet, layers)
    if not setting.loss:
        return said
    said += _delta(setting)
    if not setting.train_bias and (biases := sum(len(layer.biases) for layer in layers)):
        said.append(f"The {listed(_bias_nouns(layers, plural=biases > 1))} {'stay' if biases > 1 else 'stays'} fixed.")
    return said + _slopes_at_zero(sheet, passes)


def _slopes_at_zero(sheet: Worksheet, passes: Sequence[Pass]) -> list[str]:
    """Returns the rule for the corner of a ReLU, if the working lands on one."""
    slopes = {}  # by the title of the function
    for index, layer in enumerate(passes[0].layers):
        activation = layer.activation
        if activation.kinked and any(sheet.exact[z.id] == 0 for sweep in passes for z in sweep.z[index]):
            below = "0" if activation.name == "relu" else "α"
            slopes[activation.title] = "1" if activation.slope_at_zero else below
    if len(set(slopes.values())) > 1:
        each = listed([f"as {slope} for a {title}" for title, slope in slopes.items()])
        return [f"At a net input of 0, take the slope {each}."]
    return [f"At a net input of 0, take the slope as {slope}." for slope in set(slopes.values())]


def _gains(sheet: Worksheet, layers: Sequence[Parameters]) -> list[str]:
    gains = [(layer.number, gain) for layer in layers if isinstance(gain := layer.activation.gain, Ref)]
    values = [sheet.state(gain) + (f" in layer {number}" if len(layers) > 1 else "") for number, gain in gains]
    if not values:
        return []
    return [f"A unit multiplies its net input z by a gain before its activation, with {listed(values)}."]


def _bias_nouns(layers: Sequence[Parameters], *, plural: bool = False) -> list[str]:
    """Returns "bias", "threshold" or both, according to what the network has."""
    return list(dict.fromkeys(_noun(_NOUNS[layer.bias_name], plural=plural) for layer in layers if layer.biases))


def _everything(setting: Setting, sweep: Pass) -> str:
    if not setting.loss:
        outputs = "the output y" if len(sweep.a[-1]) == 1 else "the outputs"
        return outputs + (f" for each of the {setting.samples} samples" if setting.samples > 1 else "")
    what = listed(["weight", *(_bias_nouns(sweep.layers) if setting.train_bias else ())])
    inputs = f", and the gradient of {setting.loss_symbol} for every input" if setting.input_gradient else ""
    if not setting.eta:
        return f"the gradient of {setting.objective_symbol} for every {what}{inputs}"
    after = f", and then the new {'output' if setting.loss == 'output' else 'loss'}" if setting.loss_after else ""
    return f"every {what} after {in_words(setting.updates, 'update')}{inputs}{after}"


def _named(setting: Setting, ask: Sequence[Step]) -> str:
    if len(ask) > MOST_NAMED:
        return named(setting.sheet)
    by_time: dict[int, list[Step]] = {}
    for step in ask:
        by_time.setdefault(_updates_before(setting, step), []).append(step)
    return ", then ".join(
        _names(setting, steps) + (f" after {in_words(time, 'update')}" if time else "")
        for time, steps in sorted(by_time.items())
    )


def want_each(setting: Setting) -> None:
    for step in setting.sheet.ask:
        time = _updates_before(setting, step)
        qualifier = f" after {in_words(time, 'update')}" if time else ""
        if _is_the_only_loss(setting, step) and not time and setting.eta and len(setting.sheet.ask) > 1:
            continue  # the loss before any update needs no backpropagation
        setting.sheet.want(step, _names(setting, [step]), qualifier)


def _names(setting: Setting, steps: Sequence[Step]) -> str:
    """Returns a phrase such as "the weights w(x₁→y) and w(x₂→y) and the bias b(y)"."""
    phrases = []
    for nouns, alike in groupby(steps, key=lambda step: _NOUNS.get(id_parts(step.id).name)):
        names = [_name(setting, step) for step in alike]
        phrases += [f"the {_noun(nouns, plural=len(names) > 1)} {listed(names)}"] if nouns else names
    return listed(phrases)


def _noun(forms: tuple[str, str], *, plural: bool) -> str:
    one, several = forms
    return several if plural else one


def _is_the_only_loss(setting: Setting, step: Step) -> bool:
    """Returns whether a question can call the step "the loss", with no need to say of which sample."""
    name = id_parts(step.id).name
    is_a_loss = name == "loss" or (name == "objective" and not setting.has_an_objective)
    return is_a_loss and setting.samples == 1 and setting.loss != "output"


def _name(setting: Setting, step: Step) -> str:
    return "the loss" if _is_the_only_loss(setting, step) else without_new(step.symbol)


def _updates_before(setting: Setting, step: Step) -> int:
    if not setting.eta:
        return 0
    epoch, sample = divmod(step.scene - 1, setting.samples)
    updates = epoch * setting.updates // setting.epochs + sample // setting.batch
    if step.replaces:  # a new value comes after its own update
        updates += 1
    return min(updates, setting.updates)  # the passes for `loss_after` update nothing
