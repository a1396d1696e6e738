"""The derivative from z, and from the output alone."""

from collections.abc import Iterator
from random import Random

from tutor.engine.figures import Beside, Line, Plot, Point
from tutor.engine.formula import Const, Formula, Ref
from tutor.engine.worksheet import Worksheet
from tutor.problems import derivatives
from tutor.problems.activations import Activation
from tutor.problems.givens import Givens, Num, give
from tutor.topics.activations.common import LEAKS, SHORT, SMOOTH, Item, activation_named, conventions, graph, net_input
from tutor.topics.skill import Draft, Skill
from tutor.words import listed


def _kink_clues(activation: Activation, z: str) -> tuple[str, ...]:
    if not activation.kinked:
        return ()
    below = "0" if activation.name == "relu" else "αz"
    return f"The output is z if z > 0, and {below} if z < 0. Differentiate the piece that applies.", f"Here z = {z}."


class Slopes(Givens, tag="activations.slope"):
    items: list[Item]
    leak: Num
    relu_at_zero: int = 0

    def build(self) -> Worksheet:
        sheet = Worksheet()
        plots = list[Plot]()
        slopes = list[Ref]()
        wanted = list[str]()
        for index, (function, given, is_output) in enumerate(self.items, 1):
            activation = activation_named(sheet, function, self.leak, self.relu_at_zero)
            short = SHORT.get(function, function)
            known = give(sheet, f"known#{index}", "a" if is_output else "z", given)
            where = f"where {'its output is a' if is_output else 'z'} = {sheet.quote(known)}"
            stage = f"The {activation.title}, from {'its output' if is_output else 'z'}"
            z: Formula = derivatives.net_input_for(function, known) if is_output else known
            a: Formula = known if is_output else activation.of(z)
            if function in SMOOTH and not is_output:
                a = sheet.step(
                    f"a.{index}",
                    "a",
                    f"The output of the {function}, {where}",
                    function,
                    a,
                    *activation.mistakes(z),
                    stage=stage,
                )
            symbol = f"{short}′" + ("" if is_output else f"({sheet.quote(known)})")
            slope = sheet.step(
                f"slope.{index}",
                symbol,
                f"The slope of the {activation.title}, {where}",
                f"slope-{function}",
                activation.slope(z, a),
                *activation.wrong_slopes(None if is_output else z, a),
                clues=_kink_clues(activation, sheet.quote(known)),
                stage=stage,
            )
            plots.append(graph(activation, [Point(z, a)], [Line(slope, Const(-1), a - slope * z, "tangent", around=z)]))
            if is_output:
                sheet.differentiates(slope, derivatives.behind_outputs, function, [known], 0, known)
            else:
                sheet.differentiates(slope, derivatives.of_a_unit, activation, known)
            slopes.append(slope)
            wanted.append(f"{short} where {sheet.state(known)}")
            sheet.want(slope, f"the derivative of {short} at the point where {sheet.state(known)}")
        corner = any(item.function == "relu" and not item.value for item in self.items)
        sentences = [
            "Each unit turns its net input z into its output a.",
            conventions(self.items, self.leak),
            f"At z = 0, take the slope of a ReLU as {self.relu_at_zero}." if corner else "",
        ]
        task = f"Find the slope {listed([f'of {each}' for each in wanted])}."
        return sheet.finish(" ".join(filter(None, sentences)), task, slopes, Beside(plots))


def drafts(rng: Random) -> Iterator[Draft]:
    from_output = rng.choice(["sigmoid", "sigmoid", "tanh"])
    from_z = rng.choice(SMOOTH)
    kinked = rng.choice(["relu", "leaky-relu"])
    while True:
        output = rng.choice([0.1, 0.2, 0.3, 0.4, 0.6, 0.7, 0.8, 0.9])
        if from_output == "tanh":
            output *= rng.choice([1, -1])
        corner = 0 if kinked == "relu" and rng.random() < 0.3 else net_input(rng, kinked)
        items = [Item(from_output, output, True), Item(from_z, net_input(rng, from_z)), Item(kinked, corner)]
        yield Draft(Slopes(items, rng.choice(LEAKS), rng.choice([0, 1])))


SKILL = Skill("activations.slope", drafts, teaches=("output-as-z", "slope-of-z", "wrong-slope", "output-for-slope"))
