"""Two networks counted, and then compared."""

from collections.abc import Iterator, Sequence
from decimal import Decimal
from itertools import pairwise
from random import Random

from tutor.engine.figures import Entry, Table
from tutor.engine.formula import Ref, total
from tutor.engine.numbers import subscript
from tutor.engine.worksheet import Mistake, Worksheet
from tutor.problems.count import WHOLE, title
from tutor.problems.givens import Givens
from tutor.topics.skill import Draft, Skill
from tutor.words import listed


class Compare(Givens, tag="parameters.compare"):
    larger: list[int]  # the sizes of the layers of P, which has more parameters
    smaller: list[int]  # and of Q

    def build(self) -> Worksheet:
        sheet, rows = Worksheet(), list[list[Entry]]()
        larger, smaller = (_count(sheet, *each, rows) for each in (("P", self.larger), ("Q", self.smaller)))
        meaning = "How many more parameters P has than Q"
        more = sheet.step("more", "P − Q", meaning, "count-total", larger - smaller, answer=WHOLE, stage="Comparing")
        sheet.want(more, "the number of parameters in P minus the number in Q")
        sheet.stated |= set(sheet.givens)
        setting = (
            "Consider two fully connected networks. "
            f"From input to output, P has layers of {_listed(self.larger)} units, "
            f"and Q has layers of {_listed(self.smaller)}. Every unit after an input layer has a bias."
        )
        table = Table(["layer", "inputs", "units", "parameters"], rows)
        return sheet.finish(setting, "Find how many more parameters P has.", [more], table)


def _listed(sizes: Sequence[int]) -> str:
    return listed(list(map(str, sizes)))


def _count(sheet: Worksheet, name: str, sizes: Sequence[int], rows: list[list[Entry]]) -> Ref:
    id, stage, depth = name.lower(), f"Network {name}", len(sizes) - 1
    refs = [sheet.given(f"size.{id}{at}", f"n{subscript(at)}", Decimal(size)) for at, size in enumerate(sizes)]
    layers = []
    for at, (senders, units) in enumerate(pairwise(refs), 1):
        wrong = Mistake("biases-forgotten", senders * units), Mistake("bias-per-layer", senders * units + 1)
        meaning = f"The number of parameters in the {title(at, depth)} layer of {name}"
        formula, symbol = senders * units + units, name + subscript(at)
        idea = "count-weights count-biases"
        layers.append(sheet.step(f"{id}.{at}", symbol, meaning, idea, formula, *wrong, answer=WHOLE, stage=stage))
        rows.append([symbol, senders, units, layers[-1]])
    missed = Mistake("layer-missed", total(layers[:-1]), layer="output")
    meaning = f"The number of parameters in {name}"
    return sheet.step(id, name, meaning, "count-total", total(layers), missed, answer=WHOLE, stage=stage)


def drafts(rng: Random) -> Iterator[Draft]:
    """Yields a wide network and a deep one, with the same inputs and outputs."""
    while True:
        inputs, outputs = rng.choice([4, 5, 6, 8, 10, 20]), rng.choice([1, 2, 3])
        wide, deep = [rng.choice([6, 8, 10, 12])], rng.sample([2, 3, 4, 5, 6, 8], 2)
        one, other = ([inputs, *hidden, outputs] for hidden in rng.sample([wide, deep], 2))
        yield Draft(Compare(one, other), suits=lambda sheet: sheet.exact["more"] > 0)


SKILL = Skill("parameters.compare", drafts, teaches=("biases-forgotten", "bias-per-layer", "layer-missed"))
