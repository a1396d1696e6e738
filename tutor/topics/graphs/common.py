"""Small graphs with fresh numbers, and the mistakes made in going back through them."""

from collections.abc import Callable, Collection, Iterator, Sequence
from random import Random

from tutor.engine.worksheet import Worksheet
from tutor.errors import InputError
from tutor.problems.givens import Num
from tutor.problems.graph import Graph
from tutor.topics.skill import Draft

_INPUTS = (2, 3, 4, 5, -1, -2, -3, -4)
_WEIGHTS = (2, 3, 0.5, 1.5, -1, -2, -0.5)
GOING_BACK = ("wrong-factor", "upstream-dropped", "slope-dropped", "value-for-gradient")
OVER_PATHS = ("path-missed", "paths-multiplied")


def graphs(
    rng: Random,
    equations: Sequence[str],
    ask: Sequence[str],
    *,
    inputs: Sequence[str],
    weights: Sequence[str] = (),
    eta: Num | None = None,
    excused: Collection[str] = (),
    suits: Callable[[Worksheet], bool] = lambda _: True,
) -> Iterator[Draft]:
    """Yields these equations for ever, each time with other values. With `eta`, the first weight is trained."""
    while True:
        numbers = [*rng.sample(_INPUTS, len(inputs)), *rng.sample(_WEIGHTS, len(weights))]
        values: dict[str, Num] = dict(zip([*inputs, *weights], numbers, strict=True))
        train = list(weights[:1]) if eta else []
        graph = Graph(equations=list(equations), values=values, train=train, eta=eta, ask=list(ask))
        if len(set(numbers)) == len(numbers) and _has_every_slope(graph):
            yield Draft(graph, excused, suits, repeats=True)  # a sum hands the same gradient to each of its inputs


def _has_every_slope(graph: Graph) -> bool:
    """Returns whether the graph avoids a division by 0, a tie in a max, and a ReLU at 0, where books differ."""
    try:
        return not any(graph.other_conventions(()))
    except InputError:
        return False


def none_is_zero(sheet: Worksheet) -> bool:
    return all(sheet.exact[step.id] for step in sheet.ask)


def signed(number: int) -> str:
    """Returns a constant as the last term of a sum, such as "- 2"."""
    return f"+ {number}" if number > 0 else f"- {-number}"
