"""The settings that the learner can turn: each one's name, its choices, and what it means."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from typing import Any, NamedTuple

from msgspec.structs import replace

from tutor.lab.bench import Bench
from tutor.lab.choices import Activation, Optimiser, Speed
from tutor.lab.functions import LEAK
from tutor.lab.setup import LARGEST_SEED, MOST_LAYERS, MOST_UNITS, WHOLE_BATCH, Data, Extras, Hidden, Loss, Start, Task

_ETAS = (0.001, 0.003, 0.01, 0.03, 0.1, 0.3, 1.0, 2.0, 3.0, 10.0)
_BATCHES = (1, 2, 5, 10, 25, 50, 100)
_PENALTIES = (0.0, 0.001, 0.003, 0.01, 0.03, 0.1, 0.3)
_POINTS = (20, 50, 100, 200, 500, 1000)
_NOISES = (0.0, 0.1, 0.2, 0.3, 0.5, 0.8)
_TEST_SHARES = (0.0, 0.1, 0.2, 0.3, 0.5, 0.7)
_DATA = {
    Data.AND: "AND gate",
    Data.OR: "OR gate",
    Data.NAND: "NAND gate",
    Data.XOR_GATE: "XOR gate",
    Data.XOR: "XOR",
    Data.THREE: "3 classes",
    Data.CURVE: "a curve",
}
_EXTRAS = {
    Extras.NONE: "none",
    Extras.PRODUCT: "x₁x₂",
    Extras.SQUARES: "x₁² x₂²",
    Extras.QUADRATIC: "x₁² x₂² x₁x₂",
    Extras.SINES: "sin3x₁ sin3x₂",
}
_EXTRAS_OF_A_CURVE = {Extras.NONE: "none", Extras.SQUARES: "x²", Extras.SINES: "sin 3x"}
_LOSSES = {Loss.CROSS_ENTROPY: "cross-entropy", Loss.SQUARED: "squared error", Loss.ABSOLUTE: "absolute error"}
_OPTIMISERS = {  # each one's name, and what it does
    Optimiser.SGD: ("plain descent", "The rule for an update. Plain descent moves a weight by η times its gradient."),
    Optimiser.MOMENTUM: ("momentum", "It steps by a velocity, v ← 0.9v + g, so gradients g that agree add up."),
    Optimiser.NESTEROV: ("Nesterov", "It is momentum, with the gradient taken where the old velocity is leading."),
    Optimiser.ADAGRAD: ("AdaGrad", "It divides a weight's step by the root of the sum of its squared gradients."),
    Optimiser.RMSPROP: ("RMSProp", "It divides a step by the root of the recent squared gradients. Try η = 0.01."),
    Optimiser.ADAM: ("Adam", "It averages the gradients, and scales the step as RMSProp does. Try η = 0.01."),
}
_ABOUT = {
    "data": "The points that the network learns from.",
    "points": "How many points there are, for training and testing together.",
    "noise": "How far each point is moved at random. With more noise, the points are harder to fit.",
    "test_share": "The share of the points that is kept out of training, to test the network on points that are new.",
    "extras": "More inputs, each worked out from the point. They let even one unit draw a curved boundary.",
    "layers": "How many hidden layers there are. Below 0 is the perceptron: one step unit, with its own rule.",
    "units": "How many units this layer has.",
    "activation": f"The function that each unit of this layer applies to its sum z. A leaky ReLU's leak is {LEAK}.",
    "loss": "How an output y is scored against its target t. Squared error is ½(y − t)², and absolute error |y − t|.",
    "eta": "The learning rate. Each update is in proportion to η. Press r to start again.",
    "batch": "How many points each update uses. Their gradients are averaged. An epoch uses every point once.",
    "l2": "The penalty (λ/2)‖w‖² pulls each weight towards 0. The loss that is shown leaves it out.",
    "start": "The weights before training. Small ones are random, huge ones are ten times those, and equal is 0.5.",
    "seed": "It decides the points, the starting weights and the order. The same seed repeats a run exactly.",
    "speed": "Watch starts slowly, so that you can see the boundary form. Full trains as fast as it can.",
}


class Knob(NamedTuple):
    id: str
    name: str
    shown: str
    about: str
    lower: Callable[[], None] | None  # None at the end of its choices
    higher: Callable[[], None] | None


def knobs_of(bench: Bench) -> list[Knob]:
    """Returns only the settings that would change something. So a perceptron has no batch size, and a gate no noise."""
    return list(_Knobs(bench).all())


def _knob(
    id: str, name: str, choices: dict[Any, str], now: object, choose: Callable[[Any], None], about: str = ""
) -> Knob:
    values = list(choices)
    at = values.index(now)
    lower = partial(choose, values[at - 1]) if at else None
    higher = partial(choose, values[at + 1]) if values[at + 1 :] else None
    return Knob(id, name, choices[now], about or _ABOUT[id], lower, higher)


class _Knobs:
    def __init__(self, bench: Bench) -> None:
        self.bench, self.setup, self.task = bench, bench.run.setup, bench.run.table.task

    def all(self) -> Iterator[Knob]:
        """The ones that are turned most come first, since a small window shows only a few."""
        setup, bench = self.setup, self.bench
        data = {each: _DATA.get(each, each.value) for each in Data if each is not Data.FILE}
        yield self._field("data", "Data", data | ({Data.FILE: bench.file.title} if bench.file else {}))
        yield from self._layers()
        yield self._number("eta", "Rate η", _ETAS)
        if not setup.perceptron:
            yield from self._training()
        yield self._field("start", "Start weights", {each: each.value for each in Start})
        yield self._field("extras", "Extra inputs", _EXTRAS_OF_A_CURVE if self.task is Task.CURVE else _EXTRAS)
        if bench.run.table.can_be_split:
            if setup.data is not Data.FILE:
                yield self._number("points", "Points", _POINTS)
                yield self._number("noise", "Noise", _NOISES)
            yield self._number("test_share", "Test share", _TEST_SHARES, "{:.0%}")
        seeds = range(max(setup.seed - 1, 0), min(setup.seed + 1, LARGEST_SEED) + 1)
        yield self._number("seed", "Seed", seeds, "{}")
        speeds = {False: Speed.WATCH.value, True: Speed.FULL.value}
        yield _knob("speed", "Speed", speeds, bench.full_speed, partial(setattr, bench, "full_speed"))

    def _layers(self) -> Iterator[Knob]:
        counts: dict[int | None, str] = {None: "perceptron"} if self.task is Task.TWO_CLASSES else {}
        counts |= {count: str(count) for count in range(MOST_LAYERS + 1)}
        now = None if self.setup.perceptron else len(self.setup.hidden)
        yield _knob("layers", "Hidden layers", counts, now, self._set_depth)
        for index, layer in enumerate(self.setup.hidden):
            sizes = {units: str(units) for units in range(1, MOST_UNITS + 1)}
            resize, switch = partial(self._set_layer, index, "units"), partial(self._set_layer, index, "activation")
            yield _knob(f"units.{index}", f"Layer {index + 1} units", sizes, layer.units, resize, _ABOUT["units"])
            functions = {each: each.shown for each in Activation}
            name = f"Layer {index + 1} activation"
            yield _knob(f"activation.{index}", name, functions, layer.activation, switch, _ABOUT["activation"])

    def _training(self) -> Iterator[Knob]:
        names = {each: name for each, (name, _) in _OPTIMISERS.items()}
        _, about = _OPTIMISERS[self.setup.optimiser]
        yield _knob("optimiser", "Optimiser", names, self.setup.optimiser, partial(self._set, "optimiser"), about)
        points = len(self.bench.run.train.x)
        sizes = {size: str(size) for size in sorted({*_BATCHES, self.setup.batch}) if size < points}
        now = self.setup.batch if self.setup.batch < points else WHOLE_BATCH
        yield _knob("batch", "Batch size", sizes | {WHOLE_BATCH: f"all {points}"}, now, partial(self._set, "batch"))
        is_a_curve = self.task is Task.CURVE
        losses = {loss: name for loss, name in _LOSSES.items() if not (is_a_curve and loss is Loss.CROSS_ENTROPY)}
        yield self._field("loss", "Loss", losses)
        yield self._number("l2", "L2 penalty λ", _PENALTIES)

    def _field(self, field: str, name: str, choices: dict[Any, str]) -> Knob:
        return _knob(field, name, choices, getattr(self.setup, field), partial(self._set, field))

    def _number(self, field: str, name: str, usual: Iterable[float], form: str = "{:g}") -> Knob:
        """A value from the command line takes its place among the usual ones."""
        values = sorted({*usual, getattr(self.setup, field)})
        return self._field(field, name, {value: form.format(value) for value in values})

    def _set(self, field: str, value: object) -> None:
        self.bench.change(replace(self.bench.setup, **{field: value}))

    def _set_depth(self, count: int | None) -> None:
        """A new layer is a copy of the last one."""
        hidden = self.setup.hidden
        deeper = hidden + (hidden[-1:] or (Hidden(4),))
        self.bench.change(replace(self.bench.setup, perceptron=count is None, hidden=deeper[: count or 0]))

    def _set_layer(self, index: int, field: str, value: object) -> None:
        hidden = list(self.setup.hidden)
        hidden[index] = replace(hidden[index], **{field: value})
        self._set("hidden", tuple(hidden))
