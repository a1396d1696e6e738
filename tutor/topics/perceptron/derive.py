"""What an update does to the net input of the sample that caused it, in symbols."""

from collections.abc import Iterator, Sequence
from random import Random
from typing import Literal

from tutor.engine.algebra.answer import Expression, Piece, add_formula, symbolic
from tutor.engine.algebra.space import Space
from tutor.engine.algebra.tidying import tidied
from tutor.engine.algebra.tokens import Name
from tutor.engine.figures import Entry, Table
from tutor.engine.formula import Call, Const, Formula, Ref, dot, total
from tutor.engine.symbols import as_new
from tutor.engine.worksheet import Mistake, Worksheet
from tutor.problems.givens import Givens, names
from tutor.topics.skill import Draft, Skill
from tutor.words import listed

B, Z, T, ETA, LENGTH = (Ref(symbol, symbol) for symbol in ("b", "z", "t", "η", "‖x‖"))
_DOT_PRODUCTS = ("{}.{}", "{}*{}", "{}^T{}", "{}^T {}", "{}T{}", "{}^T*{}", "{}'{}", "dot({},{})", "dot({}, {})")


class Derive(Givens, tag="perceptron.derive"):
    inputs: int
    target: Literal[1, -1, "t"]  # the letter leaves it open
    eta: int | Literal["η"] = 1
    bias: Literal["updated", "fixed", "none"] = "updated"

    def build(self) -> Worksheet:
        working = _Derivation(self)
        change = working.change(working.new_net_input(working.updates()))
        sheet = working.sheet
        sheet.want(change, "the change in this sample's net input z", ", in terms of the length ‖x‖")
        sheet.remark = self._remark()
        task = "Find a formula for Δz, the change in this sample's z. You may use its length ‖x‖."
        return sheet.finish(self.setting(f"x of {self.inputs} inputs"), task, [change], Table([], working.rows))

    def setting(self, sample: str) -> str:
        rate = "" if self.eta == 1 else str(self.eta)
        target = "t = ±1" if self.target == "t" else f"t = {self.target}".replace("-", "−")
        if self.bias == "none":
            perceptron = "A perceptron with weights w has the net input z = w·x."
        else:
            perceptron = "A perceptron with weights w and bias b has the net input z = w·x + b."
        update = f"w ← w + {rate}tx"
        update += {"updated": f" and b ← b + {rate}t", "fixed": ", and b is fixed", "none": ""}[self.bias]
        if self.eta == "η":
            update += ", for a learning rate η"
        return f"{perceptron} A sample {sample} with the target {target} is misclassified, so {update}."

    def _remark(self) -> str:
        unless = "" if self.bias == "updated" else ", unless x = 0"
        if self.target == "t":
            return f"The change has the sign of t, so z moves towards the correct side{unless}."
        way = "rises" if self.target == 1 else "falls"
        return f"So z {way}, towards the correct side{unless}. One update may not be enough to get there."


def _dot_product(vector: str, formula: Formula) -> Name:
    """Returns a name for the dot product of a vector with x. It is one name, because a formula holds only numbers."""
    symbol = f"{vector}·x"
    return Name(Ref(symbol, symbol), formula, also=[way.format(vector, "x") for way in _DOT_PRODUCTS])


class _Derivation:
    def __init__(self, givens: Derive) -> None:
        self.sheet = Worksheet()
        self.bias = givens.bias
        self.rows: list[list[Entry]] = []
        self.w, self.x = ([Ref(name, name) for name in names(letter, givens.inputs)] for letter in "wx")
        self.eta: Formula = ETA if isinstance(givens.eta, str) else Const(givens.eta)
        self.t: Formula = T if isinstance(givens.target, str) else Const(givens.target)
        self.biases = [] if givens.bias == "none" else [B]
        squares = total(x**2 for x in self.x)
        self.weighted_sum = _dot_product("w", dot(self.w, self.x))
        known = [
            *map(Name, (*self.w, *self.x, *self.biases)),
            *([Name(ETA, positive=True)] if self.eta is ETA else []),
            Name(T, among=(1, -1) if self.t is T else (int(givens.target),)),
            self.weighted_sum,
            Name(Z, total([dot(self.w, self.x), *self.biases])),
            Name(LENGTH, Call("sqrt", squares), also=("|x|", "norm(x)")),
            _dot_product("x", squares),
        ]
        self.space = Space(*known)

    def updates(self) -> list[Formula]:
        """Returns the new weights, and then any bias. Only the first weight is asked for, as the others are like it."""
        new: list[Formula] = [self._update(w, x, quiet=w is not self.w[0]) for w, x in zip(self.w, self.x, strict=True)]
        return new + ([self._update(B, Const(1), quiet=False)] if self.bias == "updated" else self.biases)

    def _update(self, old: Ref, x: Formula, *, quiet: bool) -> Ref:
        eta, t = self.eta, self.t
        wrong = [
            Mistake("error-reversed", old - eta * t * x, "perceptron"),
            Mistake("label-dropped", old + eta * x, "update", signal="t") if t is not T else None,
            Mistake("input-dropped", old + eta * t, "perceptron"),
            Mistake("eta-dropped", old + t * x, "perceptron", eta=eta),
        ]
        carried = f"The weight {old.symbol} carries the input {self.space.write(x)}."
        new = add_formula(
            self.sheet,
            f"new.{'b' if old is B else f'w.{self.w.index(old) + 1}'}",
            as_new(old.symbol),
            f"The {'bias' if old is B else 'weight'} {old.symbol} after the update",
            "derive-update",
            old + eta * t * x,
            *filter(None, wrong),
            answer=Expression(self.space),
            clues=["A bias is a weight whose input is always 1." if old is B else carried],
            stage="The update",
            quiet=quiet,
        )
        self.rows.append([f"{old.symbol} ←", new])
        return new

    def new_net_input(self, new: Sequence[Formula]) -> Ref:
        weighted, biases = dot(new[: len(self.x)], self.x), new[len(self.x) :]
        wrong = [Mistake("bias-dropped", weighted, bias=biases[0])] if biases else []
        if self.bias == "updated":
            wrong.append(Mistake("stale-weights", weighted + B, "bias"))
        found = [f"{step.symbol} = {symbolic(step).text}" for step in self.sheet.steps.values()]
        return add_formula(
            self.sheet,
            "new.z",
            as_new("z"),
            "The net input of the same sample, after the update",
            "net-input" if biases else "net-input-no-bias",
            total([weighted, *biases]),
            *wrong,
            answer=Expression(self.space),
            clues=[f"Here {listed(found)}."],
            stage="Its effect",
        )

    def change(self, new_z: Ref) -> Ref:
        step = self.eta * self.t
        from_the_bias = 1 if self.bias == "updated" else 0
        wrong = [
            Mistake("square-dropped", step * (LENGTH + from_the_bias), "length"),
            Mistake("eta-dropped", self.t * (LENGTH**2 + from_the_bias), "perceptron", eta=self.eta),
            *([Mistake("stale-weights", step * LENGTH**2, "bias")] if from_the_bias else []),
        ]
        pieces = [
            Piece(Const(1), "which comes from the bias"),
            Piece(tidied(LENGTH**2), "which comes from the weights"),
        ]
        parameters = {ref.id for ref in (*self.w, self.weighted_sum.ref, B, Z)}
        without_the_weights = [name.ref for id, name in self.space.names.items() if id not in parameters]
        return add_formula(
            self.sheet,
            "change",
            "Δz",
            "The new net input minus the old one",
            "derive-change",
            new_z - Z,
            *wrong,
            answer=Expression(self.space, without_the_weights, pieces=pieces),
            clues=[
                f"Multiply out {symbolic(self.sheet.steps[new_z.id]).text}. The terms of the old z cancel.",
                f"The squared length is ‖x‖² = {self.space.write(total(x**2 for x in self.x))}.",
            ],
            simplified=step * (LENGTH**2 + from_the_bias),
            stage="Its effect",
        )


def drafts(rng: Random) -> Iterator[Draft]:
    bias: Literal["updated", "fixed", "none"] = rng.choice(("updated", "updated", "fixed", "none"))
    while True:
        target: Literal[1, -1, "t"] = rng.choice((1, -1, "t"))
        eta: int | Literal["η"] = rng.choice((1, 1, "η", "η", 2, 3, 4, 5))
        yield Draft(Derive(rng.choice((2, 3)), target, eta, bias))


SKILL = Skill("perceptron.derive", drafts, teaches=("error-reversed", "input-dropped", "stale-weights"))
