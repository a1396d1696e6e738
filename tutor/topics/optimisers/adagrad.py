"""Two or three steps of AdaGrad."""

from functools import partial

from tutor.topics.optimisers.common import NeatGradients, scaled
from tutor.topics.skill import Skill

# Each is a right-angled triangle: the first root, the second gradient, and the second root.
_RECIPES = (
    NeatGradients(4, 3, root=4),
    NeatGradients(4, -3, root=4),
    NeatGradients(8, 6, root=8),
    NeatGradients(2, 1.5, root=2),
    NeatGradients(6, 4.5, root=6),
    NeatGradients(6, 2.5, root=6),
    NeatGradients(5, 4.5, root=6, start=11),
    NeatGradients(5, 2.5, root=6, start=11),
    NeatGradients(3, 2.5, root=6, start=27),
)

SKILL = Skill(
    "optimisers.adagrad",
    partial(scaled, optimiser="adagrad", recipes=_RECIPES),
    teaches=("history-dropped", "gradient-not-squared", "root-missed"),
)
