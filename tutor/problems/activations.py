"""The activation functions, their slopes, and the mistakes made with each."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from tutor.engine.formula import HALF, BySign, Call, Const, Formula, Named, largest, total
from tutor.engine.worksheet import Mistake

SYNONYMS = {
    "linear": ("identity", "none", "purelin"),
    "step": ("threshold", "heaviside", "unit-step", "binary-step", "hardlim"),
    "sign": ("sgn", "signum", "bipolar-step", "hardlims"),
    "relu": ("rectifier", "rectified-linear", "poslin"),
    "leaky-relu": ("leaky", "lrelu"),
    "sigmoid": ("logistic", "logistic-sigmoid", "σ", "binary-sigmoid", "unipolar-sigmoid", "logsig", "log-sigmoid"),
    "bipolar-sigmoid": ("bipolar-sigmoidal", "bipolar-continuous"),
    "tanh": ("hyperbolic-tangent", "tansig"),
    "softmax": (),
}
STEP_RULE = "For a net input z, step(z) is 1 if z ≥ 0, and 0 otherwise."
# The functions on which books differ, as a question defines them.
DEFINED = {
    "step": STEP_RULE,
    "sign": "For a net input z, sign(z) is 1 if z ≥ 0, and −1 otherwise.",
    "bipolar-sigmoid": "For a net input z, the bipolar sigmoid is 2/(1 + e^−z) − 1.",
}
_TITLES = {"relu": "ReLU", "leaky-relu": "leaky ReLU", "bipolar-sigmoid": "bipolar sigmoid"}
_LOOK_ALIKES = {
    "step": ["relu"],
    "sign": ["step"],
    "relu": ["step"],
    "leaky-relu": ["relu"],
    "sigmoid": ["tanh"],
    "bipolar-sigmoid": ["sigmoid", "tanh"],
    "tanh": ["sigmoid"],
    "softmax": ["sigmoid"],
}


def sigmoid(z: Formula) -> Formula:
    return 1 / (1 + Call("exp", -z))


def softmax(zs: Sequence[Formula]) -> list[Formula]:
    exponentials = [Call("exp", z) for z in zs]
    denominator = total(exponentials)
    return [exponential / denominator for exponential in exponentials]


class Activation(NamedTuple):
    name: str
    leak: Formula = Const(0)
    slope_at_zero: int = 0  # of a ReLU
    gain: Formula | None = None  # the output is f(gain × z)

    @property
    def title(self) -> str:
        return _TITLES.get(self.name, self.name)

    @property
    def kinked(self) -> bool:
        return self.name in ("relu", "leaky-relu")

    @property
    def jumps(self) -> bool:
        return self.name in ("step", "sign")

    @property
    def is_identity(self) -> bool:
        """Whether the output is z itself."""
        return self.name == "linear" and not self.gain

    @property
    def without_gain(self) -> "Activation":
        return self._replace(gain=None)

    def gained(self, value: Formula) -> Formula:
        return self.gain * value if self.gain else value

    def of(self, z: Formula) -> Formula:
        """Returns one unit's output. A softmax needs its whole layer: see `softmax`."""
        z = self.gained(z)
        match self.name:
            case "sign":
                return Named("sign", z, BySign(z, -1, 1, 1))
            case "bipolar-sigmoid":
                return 2 / (1 + Call("exp", -z)) - 1
            case "step":
                return Named("step", z, BySign(z, 0, 1, 1))
            case "relu":
                return Named("ReLU", z, BySign(z, 0, 0, z))
            case "leaky-relu":
                return BySign(z, self.leak * z, Named("leaky ReLU", z, z), Named("leaky ReLU", z, z))
            case "sigmoid":
                return sigmoid(z)
            case "tanh":
                return Call("tanh", z)
        return z

    def spelt_out(self, z: Formula) -> Formula:
        """Returns the output with the function written out in full, for where the function itself is the lesson."""
        if self.name == "tanh":
            up, down = Call("exp", z), Call("exp", -z)
            return (up - down) / (up + down)
        return largest([Const(0), z]) if self.name == "relu" else self.of(z)

    def slope(self, z: Formula, a: Formula) -> Formula:
        """Returns f′(z), from the output a where that is the easy way."""
        if self.gain:
            return self.gain if self.name == "linear" else self.gain * self.without_gain.slope(z, a)
        match self.name:
            case "bipolar-sigmoid":
                return HALF * (1 - a**2)
            case "relu":
                return Named("ReLU′", z, BySign(z, 0, self.slope_at_zero, 1))
            case "leaky-relu":
                return BySign(z, self.leak, Const(1) if self.slope_at_zero else self.leak, 1)
            case "sigmoid":
                return a * (1 - a)
            case "tanh":
                return 1 - a**2
        return Const(1)

    def mistakes(self, z: Formula, elsewhere: Iterable["Activation"] = ()) -> list[Mistake]:
        """Returns the mistakes in one unit's output. `elsewhere` are the other layers' functions."""
        if self.gain:
            return self._mistakes_with_a_gain(z)
        found = []
        if self.jumps:
            low = 0 if self.name == "step" else -1
            found.append(Mistake("tie-reversed", Named(self.name, z, BySign(z, low, low, 1))))
        if self.name != "linear":
            found.append(Mistake("activation-skipped", z, function=self.title))
        if self.name == "sigmoid":
            found.append(Mistake("sigmoid-sign", 1 / (1 + Call("exp", z))))
            found.append(Mistake("bracket-dropped", 1 + Call("exp", -z)))
            found.append(Mistake("symmetry-confused", BySign(z, -sigmoid(-z), sigmoid(z), sigmoid(z))))
        if self.kinked:
            found.append(Mistake("relu-as-size", Call("abs", z)))
        if self.name == "leaky-relu":
            found.append(Mistake("leak-misplaced", self.leak * z))
        others = {other.name: other for other in (*elsewhere, *map(Activation, _LOOK_ALIKES.get(self.name, ())))}
        for name, other in others.items():
            if name not in (self.name, "linear", "softmax"):
                found.append(Mistake("wrong-activation", other.of(z), used=other.title, function=self.title))
                found[-1].is_a_habit = {name, self.name} == {"sigmoid", "tanh"}  # these two get swapped in every layer
        return found

    def _mistakes_with_a_gain(self, z: Formula) -> list[Mistake]:
        assert self.gain
        plain = self.without_gain
        found = [each for each in plain.mistakes(self.gained(z)) if each.id != "activation-skipped"]
        if self.name != "softmax":
            found.append(Mistake("gain-dropped", plain.of(z), gain=self.gain))
        if self.name in ("sigmoid", "bipolar-sigmoid", "tanh"):
            found.append(Mistake("gain-outside", self.gained(plain.of(z))))
        if self.name != "linear":
            found.append(Mistake("activation-skipped", z, function=self.title))
        return found

    def wrong_slopes(self, z: Formula | None, a: Formula) -> list[Mistake]:
        """Returns the mistaken values of f′(z) itself. A smooth unit needs no z, where only its output is known."""
        if self.gain:
            plain = self.without_gain
            others = [] if self.name == "linear" else plain.wrong_slopes(z, a)
            dropped = Mistake("gain-dropped", plain.slope(z or a, a), "slope", gain=self.gain)
            return [dropped, *(mistake.changed(self.gained) for mistake in others)]
        as_slope = Mistake("output-for-slope", a, a=a)
        if self.kinked and z:
            other_corner = self._replace(slope_at_zero=1 - self.slope_at_zero)
            leaked = [Mistake("leak-misplaced", self.leak)] if self.name == "leaky-relu" else []
            return [Mistake("relu-zero-confused", other_corner.slope(z, a)), as_slope, *leaked]
        look_alike = Activation(_LOOK_ALIKES[self.name][0])
        case = "bipolar" if self.name == "bipolar-sigmoid" else ""
        found = [Mistake("slope-of-z", self.slope(z, z), z=z)] if z else []
        found += [
            as_slope,
            Mistake("wrong-slope", look_alike.slope(a, a), case, used=look_alike.title, function=self.title),
            Mistake("output-as-z", self.slope(a, self.of(a)), a=a),
        ]
        if self.name == "bipolar-sigmoid":
            found.insert(0, Mistake("bipolar-half-dropped", 1 - a**2))
        if self.name == "tanh":
            found.append(Mistake("square-sign", BySign(a, 1 + a**2, 1, 1 - a**2)))
        return found
