"""The figure of one pass through a network."""

from collections.abc import Iterable, Sequence

from tutor.engine import figures
from tutor.engine.figures import Cell, Matrix
from tutor.engine.formula import Ref
from tutor.engine.numbers import subscript
from tutor.problems.givens import step_id
from tutor.problems.layers import Parameters
from tutor.problems.network.setting import Pass, Setting


def draw(setting: Setting, passes: Sequence[Pass], scene: int) -> figures.Figure:
    if setting.matrices:
        return _matrices(passes)
    sweep, sheet = passes[scene - 1], setting.sheet
    covered = {step.id for step in sheet.covered}
    last = sweep.layers[-1]
    factors = [
        step_id(name, last.number, j + 1, time=sweep.number) for j in range(len(last.units)) for name in ("da", "slope")
    ]
    found = [step_id("loss", time=sweep.number), step_id("objective", time=sweep.update), *factors]
    found += [ref.id for ref in sweep.dx]
    gains = [gain for layer in sweep.layers if isinstance(gain := layer.activation.gain, Ref)]
    notes = [ref.id for ref in (*gains, *sweep.sample.t, setting.eta) if ref]
    notes += [id for id in found if id in covered and not sheet.steps[id].copies]
    return figures.Network(
        tuple(Cell(ref.id, f"{ref.symbol} = ") for ref in sweep.sample.x),
        tuple(
            figures.Layer(
                layer.title,
                layer.activation.title,
                tuple(_unit(setting, sweep, layer, j, covered) for j in range(len(layer.units))),
            )
            for layer in sweep.layers
        ),
        sheet.symbols,
        tuple(Cell(id, f"{sheet.symbols[id]} = ") for id in notes),
    )


def _unit(setting: Setting, sweep: Pass, layer: Parameters, j: int, covered: set[str]) -> figures.Unit:
    sheet, index = setting.sheet, layer.number - 1
    z, a = sweep.z[index][j], sweep.a[index][j]
    weights, gradients, wires = [], [], {}

    def place(parameter: Ref, label: str, tail: str, name: str, *indices: int) -> figures.Wire:
        gradient, new = (step_id(each, layer.number, j + 1, *indices, time=sweep.update) for each in ("d" + name, name))
        weights.append(Cell(parameter.id, label, tail))
        letter = "w" if indices else layer.bias_letter
        short = f"∂{setting.objective_symbol}/∂{parameter.symbol} " if setting.letters and indices else f"∂{letter} "
        gradients.append(
            Cell(gradient, short, becomes=new if new in covered else "") if gradient in covered else Cell()
        )
        return figures.Wire(Cell(parameter.id, f"{parameter.symbol} = " if setting.letters else ""), gradients[-1])

    for i, (weight, sender) in enumerate(zip(layer.weights[j], layer.senders, strict=True)):
        if not (setting.loss or sheet.exact[weight.id]):
            weights.append(Cell(label=f"no {sender}"))
        elif setting.letters:
            wires[i] = place(weight, f"({weight.symbol}=", f")·{sender}", "w", i + 1)
        else:
            wires[i] = place(weight, "", f"·{sender}", "w", i + 1)
    if layer.biases:
        place(layer.biases[j], f"{layer.bias_letter} ", "", layer.bias_name)
    values = [Cell(step_id("net", layer.number, j + 1, time=sweep.number), "net ")]
    if not layer.activation.is_identity:
        values.append(Cell(z.id, "z "))
    values.append(Cell(a.id, f"{layer.units[j]} "))
    values += [Cell(deltas[j].id, "δ ") for deltas in sweep.delta[index : index + 1]]
    return figures.Unit(
        layer.units[j],
        a.id,
        wires,
        tuple(weights),
        tuple(cell for cell in values if cell.id in covered),
        tuple(gradients) if any(cell.id for cell in gradients) else (),
        threshold=layer.biases[j].id if layer.has_thresholds else "",
        gain=layer.activation.gain.id if isinstance(layer.activation.gain, Ref) else "",
    )


def _matrices(passes: Sequence[Pass]) -> figures.Matrices:
    def matrix(name: str, rows: Iterable[Iterable[Ref]]) -> Matrix:
        return Matrix(name, tuple(tuple(ref.id for ref in row) for row in rows))

    layers = passes[0].layers
    given, found = [matrix("X", (sweep.sample.x for sweep in passes))], []
    for index, layer in enumerate(layers):
        suffix = subscript(layer.number) if len(layers) > 1 else ""
        given.append(matrix("W" + suffix, zip(*layer.weights, strict=True) if layer.by_column else layer.weights))
        if layer.biases:
            given.append(matrix(layer.bias_letter + suffix, ([bias] for bias in layer.biases)))
        if layer.has_thresholds:
            units = range(1, len(layer.units) + 1)
            ids = (tuple(step_id("net", layer.number, j, time=sweep.number) for j in units) for sweep in passes)
            found.append(Matrix("net" + suffix, tuple(ids)))
        name = layer.units[0][0].upper()
        outputs = (sweep.a[index] for sweep in passes)
        if not layer.activation.is_identity:
            found.append(matrix("Z" + suffix, (sweep.z[index] for sweep in passes)))
            name += f" = {layer.activation.title}({'gain·' if layer.activation.gain else ''}Z{suffix})"
        found.append(matrix(name, outputs))
    return figures.Matrices((tuple(given), tuple(found)))
