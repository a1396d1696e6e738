"""σ(−z) = 1 − σ(z), and tanh z = 2σ(2z) − 1."""

from collections.abc import Iterator
from random import Random

from tutor.engine.figures import Beside, Point
from tutor.engine.formula import Ref
from tutor.engine.worksheet import Mistake, Worksheet
from tutor.problems.activations import Activation
from tutor.problems.derivatives import net_input_for
from tutor.problems.givens import Givens, Num, give
from tutor.topics.activations.common import SMOOTH, graph
from tutor.topics.skill import Draft, Skill
from tutor.words import listed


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
                id, symbol, "The same function at the opposite input", "odd" if odd else "complement", right, *wrong
            )

        z = net_input_for(self.function, known)
        across = Activation("tanh" if is_sigmoid else "sigmoid")
        opposite = mirrored("opposite", "σ(−z)" if is_sigmoid else "tanh(−z)", known, odd=not is_sigmoid)
        if is_sigmoid:
            symbol = "tanh(z/2)"
            formula = 2 * known - 1
            wrong = [2 * known, known - 1, (known + 1) / 2]
        else:
            symbol = "σ(2z)"
            formula = (known + 1) / 2
            wrong = [known / 2, known + 1, 2 * known - 1]
        other = sheet.step(
            "other",
            symbol,
            f"The matching value of {across.title}",
            "rescale",
            formula,
            *(Mistake("rescale-confused", each) for each in wrong),
        )
        last = mirrored("other-opposite", "tanh(−z/2)" if is_sigmoid else "σ(−2z)", other, odd=is_sigmoid)
        own = graph(Activation(self.function), [Point(z, known, "z"), Point(-z, opposite, "−z")])
        at, label = (z / 2, "z/2") if is_sigmoid else (2 * z, "2z")
        plots = [own, graph(across, [Point(at, other, label), Point(-at, last, "−" + label)])]
        sheet.finish(
            f"The sigmoid function is written σ. For some net input z, {sheet.state(known)}.",
            f"Without finding z, find {listed([opposite.symbol, other.symbol, last.symbol])}.",
            [opposite, other, last],
            Beside(plots),
        )
        return sheet


def drafts(rng: Random) -> Iterator[Draft]:
    function = rng.choice(SMOOTH)
    while True:
        hundredths = rng.randrange(8, 93) if function == "sigmoid" else rng.randrange(10, 90, 2) * rng.choice([1, -1])
        if abs(hundredths - 50) > 8 or function == "tanh":
            yield Draft(Identities(function, hundredths / 100))


SKILL = Skill("activations.identities", drafts, teaches=("symmetry-confused", "rescale-confused"))
