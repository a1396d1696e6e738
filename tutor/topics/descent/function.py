"""One to three steps on a function of one or two variables."""

from collections.abc import Iterator
from random import Random

from tutor.problems.descent import Descent
from tutor.problems.givens import Num
from tutor.topics.descent.common import IN_A_STEP, never_stalls, shifted
from tutor.topics.skill import Draft, Skill


def drafts(rng: Random) -> Iterator[Draft]:
    form, steps = rng.randrange(8), rng.choice([1, 2, 2, 3])
    while True:
        a, b, m, n = rng.choice([2, 3]), rng.choice([2, 3, 4, 6]), *rng.choices([-3, -2, -1, 1, 2, 3, 4], k=2)
        loss = [
            f"{shifted('w', m)}^2",
            f"{a}{shifted('w', m)}^2 + {b}",
            f"({a}w {'-' if m > 0 else '+'} {abs(m)})^2",
            f"{a}w^2 - {b}w + 1",
            f"w^3 - {3 * a}w" if steps < 3 else f"{b + 4}w",
            f"{shifted('x', m)}^2 + {a}{shifted('y', n)}^2",
            f"x^2 + x y + {a}y^2",
            f"(x + {a}y - {b})^2 + x^2",
        ][form]
        start: dict[str, Num] = {"w": rng.choice([1, 2, 3] if form == 4 else [-2, -1, 0, 1, 2, 4, 5])}
        if form > 4:
            start = dict(zip("xy", rng.sample([-2, -1, 1, 2, 3], 2), strict=True))
        eta = rng.choice([0.1, 0.1, 0.05, 0.2, 0.25])
        excused = (
            (["chain-rule-missed"] if form not in (2, 7) else [])
            + (["new-weight-used"] if form == 5 else [])
            + (["stale-weights"] if form == 4 else [])
        )
        yield Draft(Descent(loss, start, eta, min(steps, 2) if form > 4 else steps), excused, never_stalls)


SKILL = Skill(
    "descent.function",
    drafts,
    teaches=(*IN_A_STEP, "chain-rule-missed", "value-for-gradient", "new-weight-used", "stale-weights"),
)
