"""The optimisers' rows of the table in test_named_mistakes.py."""

from math import sqrt

from tutor.problems.files import from_keys


def on_a_parabola(optimiser, state, **keys):
    """One step on L = w² from w = 3.5, so the gradient is 7."""
    problem = {"kind": "descent", "loss": "w^2", "start": {"w": 3.5}, "eta": 0.3, "beta": 0.8}
    return from_keys(problem | {"optimiser": optimiser, "state": state} | keys).build()


SHEETS = {
    "momentum": on_a_parabola("momentum", {"v": 2.3}),  # v = 8.84
    "steps": on_a_parabola("momentum", {"v": -1.3}, velocity="step"),  # v = −3.14
    "nesterov": on_a_parabola("nesterov", {"v": 2.3}),  # it looks ahead to 2.948
    "adagrad": on_a_parabola("adagrad", {"s": 15}, epsilon=0.5),  # s = 64
    "inside": on_a_parabola("adagrad", {"s": 15}, epsilon=17, epsilon_inside=True),
    "rmsprop": on_a_parabola("rmsprop", {"s": 13}),
    "adam": on_a_parabola("adam", {"m": 2.3, "v": 13, "t": 2}, beta2=0.95),  # m = 3.24, v = 14.8
}

_MISTAKEN = [
    ("momentum", "v.w", 7, "momentum-dropped"),
    ("momentum", "w", 3.5 - 0.3 * 7, "momentum-dropped"),
    ("momentum", "w", 3.5, "not-updated"),
    ("momentum", "v.w", 0.8 * 2.3 - 0.3 * 7, "velocity-confused"),
    ("momentum", "v.w", 0.8 * 2.3 + 0.3 * 7, "velocity-confused"),
    ("momentum", "v.w", 0.8 * 2.3 + 0.2 * 7, "beta-confused"),
    ("momentum", "v.w", 2.3 + 7, "beta-confused"),
    ("steps", "v.w", 0.8 * -1.3 + 7, "velocity-confused"),
    ("steps", "w", 3.5 - 0.3 * 3.14, "velocity-confused"),
    ("steps", "w", 3.5 + 3.14, "ascent"),
    ("nesterov", "ahead.w", 3.5, "look-ahead-missed"),
    ("nesterov", "ahead.w", 3.5 + 0.3 * 0.8 * 2.3, "look-ahead-missed"),
    ("nesterov", "ahead.w", 3.5 - 0.8 * 2.3, "eta-dropped"),
    ("nesterov", "dw", 7, "look-ahead-missed"),
    ("adagrad", "s.w", 49, "history-dropped"),
    ("adagrad", "s.w", 15 + 7, "gradient-not-squared"),
    ("adagrad", "w", 3.5 - 2.1 / 64.5, "root-missed"),
    ("adagrad", "w", 3.5 - 2.1, "root-missed"),
    ("adagrad", "w", 3.5 - 2.1 / sqrt(64.5), "epsilon-misplaced"),
    ("adagrad", "w", 3.5 - 2.1 / 8, "epsilon-misplaced"),
    ("inside", "w", 3.5 - 2.1 / 25, "epsilon-misplaced"),
    ("rmsprop", "s.w", 0.8 * 13 + 49, "beta-confused"),
    ("rmsprop", "s.w", 0.2 * 13 + 0.8 * 49, "beta-confused"),
    ("rmsprop", "s.w", 13 + 49, "beta-confused"),
    ("adam", "m.w", 0.2 * 7, "momentum-dropped"),
    ("adam", "m.w", 0.95 * 2.3 + 0.05 * 7, "beta-confused"),
    ("adam", "mhat.w", 3.24, "correction-dropped"),
    ("adam", "w", 3.5 - 0.3 * 3.24 / sqrt(14.8), "correction-dropped"),
    ("adam", "mhat.w", 3.24 / (1 - 0.8**2), "wrong-power"),
    ("adam", "mhat.w", 3.24 / 0.2**3, "wrong-power"),
]
NAMED = [(problem, f"{id}={value:.6g}", mistake) for problem, id, value, mistake in _MISTAKEN]
