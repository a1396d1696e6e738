"""Two or three steps of RMSProp."""

from functools import partial

from tutor.topics.optimisers.common import NeatGradients, scaled
from tutor.topics.skill import Skill

_RECIPES = (
    NeatGradients(8, 1, root=4, beta=0.75),
    NeatGradients(8, -1, root=4, beta=0.75),
    NeatGradients(10, 8.5, root=4, beta=0.84),
    NeatGradients(10, 2.5, root=4, beta=0.84),
    NeatGradients(10, 5, root=2, beta=0.96),
    NeatGradients(10, -5, root=2, beta=0.96),
    NeatGradients(5, 1, root=4, beta=0.75, start=13),
    NeatGradients(2, 1, root=4, beta=0.75, start=20),
    NeatGradients(10, 2, root=8, beta=0.75, start=52),
    NeatGradients(3, 1.5, root=5, beta=0.64, start=34),
)

SKILL = Skill(
    "optimisers.rmsprop",
    partial(scaled, optimiser="rmsprop", recipes=_RECIPES),
    teaches=("history-dropped", "gradient-not-squared", "root-missed", "beta-confused"),
)
