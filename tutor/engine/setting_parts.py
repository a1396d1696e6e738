"""What an exam needs to know about a problem's setting, in order to word the problem in its own way."""

from collections.abc import Sequence
from dataclasses import dataclass, field


@dataclass
class SettingParts:
    """The code that writes a setting fills in the parts that it has, so that an exam need not search its sentences."""

    loss: str = ""  # the function to descend, as in "L = (w − 3)²"
    delta: str = ""  # what δ stands for, exactly as the setting has it: "δ = ∂L/∂z"
    corner_rules: Sequence[str] = ()  # a sentence on the slope at each corner that a descent lands on
    units: Sequence[Sequence[str]] = ()  # the names of a network's inputs, and then of each layer's units
    rewordings: dict[str, str] = field(default_factory=dict)  # phrases of the setting, each with an exam's own

    def reword(self, phrase: str, *, in_an_exam: str) -> str:
        """Returns a phrase for the setting, and records what an exam says in its place."""
        self.rewordings[phrase] = in_an_exam
        return phrase
