"""Softmax's Jacobian as formulas, from the quotient rule, and the δ of cross-entropy that follows from it."""

from collections.abc import Iterator
from random import Random

from tutor.engine.algebra.answer import Expression, Piece, add_formula, symbolic, written_out
from tutor.engine.algebra.space import Space
from tutor.engine.algebra.tidying import tidied
from tutor.engine.algebra.tokens import Name
from tutor.engine.figures import Entry, Table
from tutor.engine.formula import Call, Const, Formula, Ref, total
from tutor.engine.numbers import subscript
from tutor.engine.worksheet import Mistake, Worksheet
from tutor.problems.givens import Givens, names
from tutor.topics.skill import Draft, Skill
from tutor.words import listed

S, T = Ref("S", "S"), Ref("T", "T")


class Derive(Givens, tag="softmax.derive"):
    classes: int
    row: int  # the class whose probability is differentiated
    other: int  # another class, whose logit moves too
    letter: str = "p"
    has_a_temperature: bool = False
    has_a_loss: bool = False  # cross-entropy, with `row` as the true class

    def build(self) -> Worksheet:
        working = _Derivation(self)
        final = [working.entry(column) for column in (self.row, self.other)]
        if self.has_a_loss:
            outer = working.loss_slope()
            final = [working.delta(*pair, outer) for pair in zip((self.row, self.other), final, strict=True)]
        sheet = working.sheet
        how = " in terms of the probabilities and T" if self.has_a_temperature else " in terms of the probabilities"
        for each in final:
            sheet.want(each, qualifier=how)
        task = f"Find formulas for {listed([each.symbol for each in final])}{how}."
        return sheet.finish(self._setting(working), task, final, self._figure(sheet, working))

    def _setting(self, working: "_Derivation") -> str:
        power = "(zᵢ/T)" if self.has_a_temperature else "zᵢ"
        setting = (
            f"Softmax turns {self.classes} logits z into the output probabilities {self.letter}ᵢ = e^{power}/S, "
            f"where S = Σᵢ e^{power}{' and T > 0 is a constant' if self.has_a_temperature else ''}."
        )
        if self.has_a_loss:
            setting += f" The loss is L = −ln {working.own.symbol}."
        return setting

    def _figure(self, sheet: Worksheet, working: "_Derivation") -> Table:
        """Returns a table of the slopes that are asked for, with a row for each of the two logits."""
        own = working.own.symbol
        columns = {"sum": "∂S/∂zⱼ", f"jacobian.{self.row}": f"∂{own}/∂zⱼ"}
        if self.has_a_loss:
            columns["delta"] = "∂L/∂zⱼ"
        rows: list[list[Entry]] = []
        for j in sorted((self.row, self.other)):
            ids = [f"{column}.{j}" for column in columns]
            rows.append([f"j = {j}", *(Ref(id, sheet.symbols[id]) for id in ids)])
        return Table(["", *columns.values()], rows)


class _Derivation:
    def __init__(self, givens: Derive) -> None:
        self.sheet, self.row = Worksheet(), givens.row
        self.z, self.p = ([Ref(name, name) for name in names(each, givens.classes)] for each in ("z", givens.letter))
        self.own = self.p[givens.row - 1]
        constants = [T] if givens.has_a_temperature else []
        self.scale: Formula = T if constants else Const(1)
        self.exponentials = [Call("exp", tidied(z / self.scale)) for z in self.z]
        self.space = Space(
            *map(Name, self.z),
            *(Name(each, positive=True) for each in constants),
            Name(S, total(self.exponentials)),
            *(Name(p, exponential / S) for p, exponential in zip(self.p, self.exponentials, strict=True)),
        )
        self.in_probabilities = [*self.p, *constants]

    def entry(self, column: int) -> Ref:
        """Adds the slope of the sum, and then ∂p/∂z for the row's probability and this column's logit."""
        own, scale = self.own, self.scale
        other, z = self.p[column - 1], self.z[column - 1]
        above, stage = self.exponentials[self.row - 1], f"The logit {z.symbol}"
        by_the_sum = self._sum_slope(column, stage)
        through_the_sum = above * by_the_sum / S**2
        diagonal, off = own * (1 - own) / scale, -(own * other / scale)
        if is_own := column == self.row:
            rule, top = above / (scale * S) - through_the_sum, "Both the numerator and the denominator S change"
            wrong = [Mistake("diagonal-confused", off, "own"), Mistake("path-missed", own / scale, "denominator")]
        else:
            rule, top = -through_the_sum, "Only the denominator S changes"
            wrong = [Mistake("diagonal-confused", diagonal), Mistake("diagonal-confused", -off, "sign")]
        divided = f"Each {self.space.write(self.exponentials[column - 1])}/S is {other.symbol}"
        return add_formula(
            self.sheet,
            f"jacobian.{self.row}.{column}",
            f"∂{own.symbol}/∂{z.symbol}",
            f"How {own.symbol} changes with {'its own logit' if is_own else f'the logit of class {column}'}",
            "derive-quotient",
            rule,
            *wrong,
            answer=Expression(self.space, self.in_probabilities),
            clues=[
                f"{top} with {z.symbol}. The slope of 1/S is −1/S² times {by_the_sum.symbol}.",
                f"The rule gives {self.space.write(written_out(self.sheet, self.space, rule))}. {divided}.",
            ],
            simplified=diagonal if is_own else off,
            stage=stage,
        )

    def _sum_slope(self, column: int, stage: str) -> Ref:
        z, exponential = self.z[column - 1], self.exponentials[column - 1]
        return add_formula(
            self.sheet,
            f"sum.{column}",
            f"∂S/∂{z.symbol}",
            f"How the sum S changes with {z.symbol}",
            "derive-sum",
            exponential / self.scale,
            *([Mistake("chain-rule-missed", exponential)] if self.scale is T else []),
            answer=Expression(self.space),
            clues=[f"Write it out: S = {self.space.write(total(self.exponentials))}."],
            stage=stage,
        )

    def loss_slope(self) -> Ref:
        own = self.own
        return add_formula(
            self.sheet,
            "gradient",
            f"∂L/∂{own.symbol}",
            f"How the loss changes with {own.symbol}",
            "derive-sum",
            -(1 / own),
            answer=Expression(self.space),
            clues=["The slope of ln u is 1/u. Keep the minus sign."],
            stage="The loss",
        )

    def delta(self, column: int, entry: Ref, outer: Ref) -> Ref:
        p, is_own = self.p[column - 1], column == self.row
        found = [symbolic(self.sheet.steps[each.id]) for each in (outer, entry)]
        pieces = [Piece(found[0].formula, f"which is {outer.symbol}", is_a_factor=True)]
        wrong = [Mistake("upstream-dropped", entry, upstream=outer)]
        if not is_own:
            wrong.append(Mistake("wrong-class", Const(0), "absent"))
        return add_formula(
            self.sheet,
            f"delta.{column}",
            f"∂L/∂z{subscript(column)}",
            f"How the loss changes with the logit of {'the true class' if is_own else f'class {column}'}",
            "derive-through",
            outer * entry,
            *wrong,
            answer=Expression(self.space, self.in_probabilities, pieces=pieces),
            clues=[
                f"Multiply {outer.symbol} by {entry.symbol}. Then cancel what you can.",
                f"Here {outer.symbol} = {found[0].text} and {entry.symbol} = {found[1].text}.",
            ],
            simplified=(p - 1 if is_own else p) / self.scale,
            stage="The loss",
        )


def drafts(rng: Random) -> Iterator[Draft]:
    classes, has_a_temperature, has_a_loss = rng.choice([2, 3, 3, 3, 4, 4]), rng.random() < 0.3, rng.random() < 0.5
    while True:
        row, other = rng.sample(range(1, classes + 1), 2)
        yield Draft(Derive(classes, row, other, rng.choice("ppya"), has_a_temperature, has_a_loss))


SKILL = Skill("softmax.derive", drafts, teaches=("diagonal-confused", "path-missed"))
