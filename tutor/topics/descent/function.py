"""One to three steps on a function of one or two variables."""

from collections.abc import Iterator
from enum import Enum, auto
from random import Random

from tutor.problems.descent import Descent
from tutor.problems.givens import Num
from tutor.topics.descent.common import IN_A_STEP, never_stalls, shifted
from tutor.topics.skill import Draft, Skill


class _Form(Enum):
    """The forms of loss. A seed picks one by its place here, so their order must stay."""

    SQUARE = auto()
    SCALED_SQUARE = auto()
    SQUARE_OF_A_MULTIPLE = auto()
    QUADRATIC = auto()
    CUBIC_OR_LINE = auto()
    TWO_SQUARES = auto()
    CROSS_TERM = auto()
    SQUARE_OF_A_SUM = auto()


_IN_TWO_VARIABLES = (_Form.TWO_SQUARES, _Form.CROSS_TERM, _Form.SQUARE_OF_A_SUM)


def drafts(rng: Random) -> Iterator[Draft]:
    form, steps = rng.choice(list(_Form)), rng.choice([1, 2, 2, 3])
    if form in _IN_TWO_VARIABLES:
        steps = min(steps, 2)
    while True:
        a, b = rng.choice([2, 3]), rng.choice([2, 3, 4, 6])
        m, n = rng.choices([-3, -2, -1, 1, 2, 3, 4], k=2)
        loss = {
            _Form.SQUARE: f"{shifted('w', m)}^2",
            _Form.SCALED_SQUARE: f"{a}{shifted('w', m)}^2 + {b}",
            _Form.SQUARE_OF_A_MULTIPLE: f"{shifted(f'{a}w', m)}^2",
            _Form.QUADRATIC: f"{a}w^2 - {b}w + 1",
            _Form.CUBIC_OR_LINE: f"w^3 - {3 * a}w" if steps < 3 else f"{b + 4}w",
            _Form.TWO_SQUARES: f"{shifted('x', m)}^2 + {a}{shifted('y', n)}^2",
            _Form.CROSS_TERM: f"x^2 + x y + {a}y^2",
            _Form.SQUARE_OF_A_SUM: f"(x + {a}y - {b})^2 + x^2",
        }[form]
        start: dict[str, Num] = {"w": rng.choice([1, 2, 3] if form is _Form.CUBIC_OR_LINE else [-2, -1, 0, 1, 2, 4, 5])}
        if form in _IN_TWO_VARIABLES:
            start = dict(zip("xy", rng.sample([-2, -1, 1, 2, 3], 2), strict=True))
        eta = rng.choice([0.1, 0.1, 0.05, 0.2, 0.25])
        yield Draft(Descent(loss, start, eta, steps), _hidden_by(form), never_stalls)


def _hidden_by(form: _Form) -> list[str]:
    """Returns the taught mistakes that may change nothing with a loss of this form."""
    hidden = []
    if form not in (_Form.SQUARE_OF_A_MULTIPLE, _Form.SQUARE_OF_A_SUM):
        hidden.append("chain-rule-missed")
    if form is _Form.TWO_SQUARES:
        hidden.append("new-weight-used")
    if form is _Form.CUBIC_OR_LINE:
        hidden.append("stale-weights")
    return hidden


SKILL = Skill(
    "descent.function",
    drafts,
    teaches=(*IN_A_STEP, "chain-rule-missed", "value-for-gradient", "new-weight-used", "stale-weights"),
)
