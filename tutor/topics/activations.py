"""Activation functions."""

from collections.abc import Iterator, Sequence
from decimal import Decimal
from random import Random
from typing import NamedTuple

from tutor.engine.answers import Number
from tutor.engine.figures import ACROSS, Bar, Beside, Entry, Later, Line, Plot, Point, Table
from tutor.engine.formula import Call, Const, Formula, Ref
from tutor.engine.numbers import show
from tutor.engine.worksheet import Mistake, Worksheet
from tutor.problems.activations import Activation
from tutor.problems.givens import Givens, Num, give, listed, number
from tutor.topics.skill import Draft, Skill

_SMOOTH = ("sigmoid", "tanh")
_SHORT = {"sigmoid": "σ", "leaky-relu": "leaky ReLU", "relu": "ReLU"}
_LEAKS = (0.1, 0.2, 0.01, 0.05)


class Item(NamedTuple):
    function: str
    value: Num
    is_output: bool = False  # the value is the unit's output, and not its z


def _activation(sheet: Worksheet, name: str, leak: Num, slope_at_zero: int = 0) -> Activation:
    return Activation(name, give(sheet, "leak#", "α", leak) if name == "leaky-relu" else Const(0), slope_at_zero)


def _graph(activation: Activation, points: Sequence[Point], lines: Sequence[Line] = ()) -> Plot:
    reach, curve = 3 if activation.name == "tanh" else 4, activation.of(ACROSS)
    heights = {"sigmoid": (0, 1), "tanh": (-1, 1)}.get(activation.name)
    return Plot(("z", ""), (-reach, reach), heights, curve, points=points, lines=lines, title=activation.title)


def _inverse(name: str, a: Formula) -> Formula:
    """The z that gives a smooth unit this output, to place its point by."""
    return Call("ln", a / (1 - a)) if name == "sigmoid" else Call("ln", (1 + a) / (1 - a)) / 2


def _rules(items: Sequence[Item], leak: Num) -> str:
    functions = {item.function for item in items}
    leaky = f"The leaky ReLU has α = {show(number(leak))}. " * ("leaky-relu" in functions)
    return leaky + "A step gives 1 where z ≥ 0, else 0. " * ("step" in functions)


class Values(Givens, tag="activations.value"):
    items: list[Item]
    leak: Num

    def build(self) -> Worksheet:
        sheet, values, points = Worksheet(), list[Ref](), dict[str, tuple[Activation, list[Point]]]()
        for index, (function, given, _) in enumerate(self.items, 1):
            activation, z = _activation(sheet, function, self.leak), give(sheet, f"z#{index}", "z", given)
            symbol = f"{_SHORT.get(function, function)}({sheet.quote(z)})"
            meaning = f"The {activation.title} of z = {sheet.quote(z)}"
            values.append(
                sheet.step(f"a.{index}", symbol, meaning, function, activation.spelt_out(z), *activation.mistakes(z))
            )
            points.setdefault(function, (activation, []))[1].append(Point(z, values[-1]))
        task = f"Find {listed([each.symbol for each in values])}."
        return sheet.finish(
            _rules(self.items, self.leak).strip(), task, values, Beside([_graph(*each) for each in points.values()])
        )


def _net_input(rng: Random, function: str) -> Num:
    if function in _SMOOTH:
        return rng.choice([0.5, 1, 2, 1.5, 0.8] if function == "sigmoid" else [0.3, 0.5, 1, 1.2]) * rng.choice([1, -1])
    return rng.choice([0, -1.5, -3, 2.5] if function == "step" else [-3, -2, -1.5, -2.5, -0.5, 2, 3.5])


def value(rng: Random) -> Iterator[Draft]:
    anchors = rng.random() < 0.3
    functions = rng.sample(["step", "sigmoid", "tanh", "relu", "leaky-relu"], 3)
    while True:
        if anchors:
            items = [Item("sigmoid", z * rng.choice([1, 1, -1])) for z in rng.sample([0, 0.5, 1, 2], 4)]
        else:
            items = [Item(function, _net_input(rng, function)) for function in functions]
        yield Draft(Values(items, rng.choice(_LEAKS)))


def _kink_clues(activation: Activation, z: str) -> tuple[str, ...]:
    below = "0" if activation.name == "relu" else "αz"
    return (
        f"It is z above 0 and {below} below. Differentiate the piece that applies.",
        f"Here z = {z}.",
    ) * activation.kinked


class Slopes(Givens, tag="activations.slope"):
    items: list[Item]
    leak: Num
    relu_at_zero: int = 0

    def build(self) -> Worksheet:
        sheet, plots, slopes, wanted = Worksheet(), list[Plot](), list[Ref](), list[str]()
        for index, (function, given, is_output) in enumerate(self.items, 1):
            activation = _activation(sheet, function, self.leak, self.relu_at_zero)
            short, known = (
                _SHORT.get(function, function),
                give(sheet, f"known#{index}", "a" if is_output else "z", given),
            )
            where = f"where {'its output a' if is_output else 'z'} = {sheet.quote(known)}"
            z: Formula = _inverse(function, known) if is_output else known
            a: Formula = known if is_output else activation.of(z)
            if function in _SMOOTH and not is_output:
                a = sheet.step(
                    f"a.{index}",
                    "a",
                    f"First the output of the {function}, {where}",
                    function,
                    a,
                    *activation.mistakes(z),
                    stage=activation.title,
                )
            formula, mistakes = activation.slope(z, a), activation.wrong_slopes(z, a)
            assert formula
            if is_output:
                again = activation.slope(z, activation.of(a))
                assert again
                mistakes = [each for each in mistakes if each.id != "slope-of-z"] + [Mistake("output-as-z", again, a=a)]
            symbol = f"{short}′" + ("" if is_output else f"({sheet.quote(known)})")
            slope = sheet.step(
                f"slope.{index}",
                symbol,
                f"The slope of the {activation.title}, {where}",
                f"slope-{function}",
                formula,
                *mistakes,
                clues=_kink_clues(activation, sheet.quote(known)),
                stage=activation.title,
            )
            plots.append(
                _graph(activation, [Point(z, a)], [Line(slope, Const(-1), a - slope * z, "tangent", around=z)])
            )
            slopes.append(slope)
            wanted.append(f"{short} {where}")
            sheet.want(slope, f"the slope of {wanted[-1]}")
        corner = any(item.function == "relu" and not item.value for item in self.items)
        setting = _rules(self.items, self.leak) + f"At z = 0, take the slope of a ReLU as {self.relu_at_zero}." * corner
        return sheet.finish(setting.strip(), f"Find the slope of {'; of '.join(wanted)}.", slopes, Beside(plots))


def slope(rng: Random) -> Iterator[Draft]:
    from_output, from_z, kinked = (
        rng.choice(["sigmoid", "sigmoid", "tanh"]),
        rng.choice(_SMOOTH),
        rng.choice(["relu", "leaky-relu"]),
    )
    while True:
        output = rng.choice([0.1, 0.2, 0.3, 0.4, 0.6, 0.7, 0.8, 0.9]) * (
            rng.choice([1, -1]) if from_output == "tanh" else 1
        )
        corner = 0 if kinked == "relu" and rng.random() < 0.3 else _net_input(rng, kinked)
        items = [Item(from_output, output, True), Item(from_z, _net_input(rng, from_z)), Item(kinked, corner)]
        yield Draft(Slopes(items, rng.choice(_LEAKS), rng.choice([0, 1])))


class Identities(Givens, tag="activations.identities"):
    function: str
    output: Num

    def build(self) -> Worksheet:
        sheet, is_sigmoid = Worksheet(), self.function == "sigmoid"
        known = give(sheet, "known#", "σ(z)" if is_sigmoid else "tanh(z)", self.output)

        def mirrored(id: str, symbol: str, value: Ref, *, odd: bool) -> Ref:
            right, other = (-value, 1 - value) if odd else (1 - value, -value)
            wrong = Mistake("symmetry-confused", other), Mistake("symmetry-confused", value, "even")
            return sheet.step(
                id, symbol, "The same function, on the other side of 0", "odd" if odd else "complement", right, *wrong
            )

        z, across = _inverse(self.function, known), Activation("tanh" if is_sigmoid else "sigmoid")
        opposite = mirrored("opposite", "σ(−z)" if is_sigmoid else "tanh(−z)", known, odd=not is_sigmoid)
        if is_sigmoid:
            symbol, formula, wrong = "tanh(z/2)", 2 * known - 1, [2 * known, known - 1, (known + 1) / 2]
        else:
            symbol, formula, wrong = "σ(2z)", (known + 1) / 2, [known / 2, known + 1, 2 * known - 1]
        other = sheet.step(
            "other",
            symbol,
            f"The matching value of {across.title}",
            "rescale",
            formula,
            *(Mistake("rescale-confused", each) for each in wrong),
        )
        last = mirrored("other-opposite", "tanh(−z/2)" if is_sigmoid else "σ(−2z)", other, odd=is_sigmoid)
        own = _graph(Activation(self.function), [Point(z, known, "z"), Point(-z, opposite, "−z")])
        at, label = (z / 2, "z/2") if is_sigmoid else (2 * z, "2z")
        plots = [own, _graph(across, [Point(at, other, label), Point(-at, last, "−" + label)])]
        sheet.finish(
            f"For some z, {sheet.state(known)}.",
            f"Without finding z, find {listed([opposite.symbol, other.symbol, last.symbol])}.",
            [opposite, other, last],
            Beside(plots),
        )
        return sheet


def identities(rng: Random) -> Iterator[Draft]:
    function = rng.choice(_SMOOTH)
    while True:
        hundredths = rng.randrange(8, 93) if function == "sigmoid" else rng.randrange(10, 90, 2) * rng.choice([1, -1])
        if abs(hundredths - 50) > 8 or function == "tanh":
            yield Draft(Identities(function, hundredths / 100))


class Vanishing(Givens, tag="activations.vanishing"):
    depth: int
    weight: Num
    output: Num  # of every sigmoid unit

    def build(self) -> Worksheet:
        sheet, unit = Worksheet(), Activation("sigmoid")
        n, w, a = (
            sheet.given("depth#", "n", Decimal(self.depth)),
            give(sheet, "w#", "w", self.weight),
            give(sheet, "a#", "a", self.output),
        )
        formula = unit.slope(a, a)
        assert formula
        slope = sheet.step(
            "slope",
            "σ′",
            "The slope of each sigmoid",
            "slope-sigmoid",
            formula,
            Mistake("output-for-slope", a, a=a),
            stage="Sigmoid",
        )
        wrong = Mistake("weight-dropped", slope, "chain"), Mistake("slope-dropped", w, function="sigmoid")
        factor = sheet.step(
            "factor",
            "factor",
            "What one layer multiplies the gradient by",
            "layer-factor",
            w * slope,
            *wrong,
            stage="Sigmoid",
        )

        def through(id: str, title: str, each: Ref, idea: str, *mistakes: Mistake) -> Ref:
            wrong = Mistake("power-as-product", n * each), Mistake("layer-missed", each ** (n - 1), "chain")
            meaning = f"Through all {self.depth} layers" + (
                ", were they active ReLUs" if title == "ReLU" else ", to 3 significant figures"
            )
            return sheet.step(
                id,
                f"∂y/∂x ({title})",
                meaning,
                idea,
                each**n,
                *wrong,
                *mistakes,
                answer=Number(tiny=True),
                stage=title.capitalize() if title.islower() else title,
            )

        smooth = through("sigmoid", "sigmoid", factor, "chain-power")
        rectified = through("relu", "ReLU", w, "slope-relu chain-power", Mistake("weight-dropped", Const(1), "chain"))
        rows: list[list[Entry]] = [
            [
                str(k),
                Bar(factor**k),
                Later(factor**k, smooth.id),
                *(Later(each, rectified.id) for each in (Bar(w**k), w**k)),
            ]
            for k in range(self.depth)
        ]
        rows.append([str(self.depth), Bar(smooth), smooth, Bar(rectified), rectified])
        setting = (
            f"A chain has {sheet.state(n)} layers of one unit each, all with weight {sheet.state(w)}. "
            f"Its biases make each sigmoid's output {sheet.state(a)}."
        )
        sheet.want(smooth, "∂y/∂x, from the chain's input to its output")
        sheet.want(rectified, "∂y/∂x", " if every unit were an active ReLU instead")
        return sheet.finish(
            setting,
            "Find ∂y/∂x, then the same with active ReLUs.",
            [smooth, rectified],
            Table(["layers", "sigmoid", "", "ReLU", ""], rows),
        )


def vanishing(rng: Random) -> Iterator[Draft]:
    while True:
        weight = rng.choice([1, 1, 0.8, 0.9, 1.2, 1.5, 2])
        excused = ["weight-dropped"] * (weight == 1)
        yield Draft(
            Vanishing(rng.randint(3, 7 if weight == 2 else 10), weight, rng.choice([0.5, 0.5, 0.2, 0.4, 0.7, 0.9])),
            excused,
            repeats=weight == 1,
        )


SKILLS = [
    Skill("activations.value", value, ("sigmoid-sign", "wrong-activation", "activation-skipped")),
    Skill("activations.slope", slope, ("output-as-z", "slope-of-z", "wrong-slope", "output-for-slope")),
    Skill("activations.identities", identities, ("symmetry-confused", "rescale-confused")),
    Skill("activations.vanishing", vanishing, ("weight-dropped", "slope-dropped", "power-as-product")),
]
