"""A threshold θ in place of a bias: z = net − θ, where net is the weighted sum."""

import re
from collections.abc import Iterable

from tutor.engine.formula import Ref
from tutor.engine.numbers import endless
from tutor.engine.spelling import tidy
from tutor.engine.worksheet import Mistake
from tutor.problems.givens import Num, number
from tutor.problems.updates import Worked

AS_A_THRESHOLD = "a threshold that is subtracted, in place of a bias"
AS_A_BIAS = "a bias that is added, in place of a threshold"

# The name in a step's id, after any name of an optimiser's state, as in v.b.1.2.
_NAME = re.compile(r"(?<![a-z])(?P<gradient>d?)(?P<name>b|theta)(?![a-z])")


def minus_threshold(net: Ref, theta: Ref) -> Worked:
    return net - theta, [Mistake("threshold-added", net + theta), Mistake("threshold-dropped", net, theta=theta)]


def bias_for(threshold: Num, key: str) -> Num:
    """Returns −θ, which is the bias of a unit that fires when w·x ≥ θ."""
    value = number(threshold, key)
    if not isinstance(threshold, str):
        return -threshold
    return f"-({tidy(threshold)})" if endless(value) else str(-value)


def bias_steps(ids: Iterable[str]) -> list[str]:
    """Returns the ids that belong to a bias or its gradient. Any optimiser's prefix, such as "v.", is cut off."""
    found = (_NAME.search(id.strip().lower()) for id in ids)
    return [match.string[match.start() :] for match in found if match and match["name"] == "b"]


def counterpart(id: str) -> str:
    """Returns the id of the threshold's step for that of a bias, and the other way round."""
    return _NAME.sub(lambda match: match["gradient"] + ("theta" if match["name"] == "b" else "b"), id)
