"""What a field of the form is, and the fields that several kinds of problem share."""

import re
from collections.abc import Callable, Mapping
from typing import NamedTuple

from tutor.practice.own.matrices import read_one
from tutor.practice.own.named_values import read_named
from tutor.practice.own.sizes import read_sizes
from tutor.problems.optimisers.keys import RULES
from tutor.problems.optimisers.momentum import Velocity

Texts = Mapping[str, str]  # what has been typed or chosen, by each field's key
Condition = Callable[[Texts], bool]


def layer_key(number: int, part: str) -> str:
    """Returns the key of a field that belongs to one layer, such as "layer 1 weights"."""
    return f"layer {number} {part}"


def split_key(key: str) -> tuple[int | None, str]:
    """Undoes `layer_key`. For a key that belongs to no layer, it returns None and the whole key."""
    if match := re.fullmatch(r"layer (\d+) (\w+)", key):
        return int(match[1]), match[2]
    return None, key


def equation_key(number: int) -> str:
    return f"equation {number}"


def equation_number(key: str) -> int | None:
    """Undoes `equation_key`. It returns None for any other key."""
    word, _, number = key.partition(" ")
    return int(number) if word == "equation" else None


class Field(NamedTuple):
    key: str  # as in a problem file; a layer's is "layer 1 weights"
    label: str
    hint: str = ""
    read: Callable[[str], object] | None = read_one  # None for a list whose length depends on other fields
    choices: Mapping[str, object] = {}  # each label's value, the default first
    required: bool = False
    applies: Condition = lambda _: True
    notes: Mapping[str, str] = {}  # said only while it is in hand: about each choice, or under "" about the field

    @property
    def layer(self) -> int | None:
        """The number of the layer that it belongs to, if any."""
        return split_key(self.key)[0]

    @property
    def name(self) -> str:
        """Its key without any layer, such as "weights"."""
        return split_key(self.key)[1]

    @property
    def is_an_equation(self) -> bool:
        return equation_number(self.key) is not None

    @property
    def is_a_list(self) -> bool:
        return self.read is None or self.key in ("logits", "hidden")

    def only_if(self, condition: Condition) -> "Field":
        return self._replace(applies=lambda texts: condition(texts) and self.applies(texts))


def choice(key: str, label: str, choices: Mapping[str, object], notes: Mapping[str, str] | None = None) -> Field:
    return Field(key, label, choices=choices, notes=notes or {})


def switch(key: str, label: str, *, by_default: bool = False) -> Field:
    return choice(key, label, {"yes": True, "no": False} if by_default else {"no": False, "yes": True})


def has(key: str) -> Condition:
    return lambda texts: bool(texts.get(key))


def lacks(key: str) -> Condition:
    return lambda texts: not texts.get(key)


def all_only_if(condition: Condition, *fields: Field) -> list[Field]:
    return [field.only_if(condition) for field in fields]


def _optimiser_uses(key: str) -> Condition:
    return lambda texts: key in RULES[texts.get("optimiser") or "sgd"].keys


TITLE = Field("title", "Title", "such as Sheet 3, question 4", str.strip)
MORE = switch("more", "More options")  # it is not a key of the problem
SIZES = Field("sizes", "Sizes", "the input first, such as 2-2-1", read_sizes, required=True)
DECIMALS = Field("decimals", "Decimals", "if the question asks for so many places")
OPTIMISER = [
    choice("optimiser", "Optimiser", {name: name for name in RULES}, {"sgd": "This is plain descent: w ← w − ηg."}),
    *(
        field.only_if(_optimiser_uses(field.key))
        for field in (
            Field("beta", "β", "by default 0.9"),
            Field("beta2", "β₂", "by default 0.999"),
            Field("epsilon", "ε", "by default 1e-8"),
            choice("epsilon_inside", "ε is added", {"after the root": False, "inside the root": True}),
            choice("velocity", "Velocity", {velocity.rule: velocity.value for velocity in Velocity}),
            Field(
                "state", "State so far", "such as v.x = 0.1; by default 0", lambda text: read_named(text, "v.x = 0.1")
            ),
        )
    ),
]
