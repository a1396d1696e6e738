"""Values and gradients through sums, products, a max and a ReLU. Each value is used once."""

from collections.abc import Iterator
from random import Random

from tutor.engine.worksheet import Worksheet
from tutor.topics.graphs.common import GOING_BACK, graphs
from tutor.topics.skill import Draft, Skill

_SUM, _PRODUCT, _MAX = "{} + {}", "{}*{}", "max({}, {})"
_SHAPES = (  # the inputs, and the values that each node takes; a node that takes one value is a ReLU
    ("xuv", {"a": "xu", "f": "av"}),
    ("xuvs", {"a": "xu", "c": "vs", "f": "ac"}),
    ("xuvs", {"a": "xu", "c": "av", "f": "cs"}),
    ("xuvs", {"a": "xu", "h": "a", "c": "vs", "f": "hc"}),
    ("xuvs", {"a": "xu", "c": "av", "h": "c", "f": "hs"}),
)
_WITH_AN_INACTIVE_RELU = (
    ("a = x*u", "h = relu(a)", "c = h + v", "f = c*s"),
    ("a = x + u", "h = relu(a)", "c = h + v", "f = c*s"),
    ("a = x*u", "h = relu(a)", "c = v*s", "f = h + c"),
)


def drafts(rng: Random) -> Iterator[Draft]:
    if rng.random() < 0.3:
        equations = rng.choice(_WITH_AN_INACTIVE_RELU)
        return graphs(rng, equations, _ask("xuvs"), inputs="xuvs", excused=GOING_BACK, suits=_is_inactive)
    inputs, nodes = rng.choice(_SHAPES)
    earlier = rng.sample([_SUM, _PRODUCT, _MAX], len(inputs) - 2)
    operations = iter([*earlier, _PRODUCT])  # so the gradients that start back are not all 1
    written = [
        f"{name} = {next(operations).format(*taken) if len(taken) > 1 else f'relu({taken})'}"
        for name, taken in nodes.items()
    ]

    def no_node_is_zero(sheet: Worksheet) -> bool:
        return all(sheet.exact[name] for name in nodes)

    return graphs(rng, written, _ask(inputs), inputs=inputs, excused=["dead-unit-passes"], suits=no_node_is_zero)


def _ask(inputs: str) -> list[str]:
    """Returns the steps to ask for. A question can name only four, so f is left out where there are four inputs."""
    return ["f", *(f"grad.{name}" for name in inputs)][-4:]


def _is_inactive(sheet: Worksheet) -> bool:
    return not sheet.exact["h"] and bool(sheet.exact["c"])


SKILL = Skill("graphs.nodes", drafts, teaches=(*GOING_BACK, "max-passes-both", "max-wrong-input", "dead-unit-passes"))
