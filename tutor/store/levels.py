"""How much help a drill gives. The command line lists these, so this module must stay quick to import."""

from typing import Literal, get_args

Level = Literal["example", "steps", "layers", "answer"]
LEVELS: tuple[Level, ...] = get_args(Level)  # from the most help to the least
