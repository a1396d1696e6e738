"""The graphs' rows of the table in test_named_mistakes.py."""

from math import exp, log, log10

from tutor.problems.files import from_keys


def graph(*equations, **values):
    return from_keys({"kind": "graph", "equations": list(equations), "values": values}).build()


SHEETS = {
    "gates": graph("a = xy", "b = max(z, w)", "c = a - b", "f = 2.3c", x=3.1, y=-4.7, z=2.9, w=-1.3),
    "fan": graph("a = 1.3x", "b = 2.9x", "c = 7.1x", "f = a + b + c", x=0.7),
    "quotient": graph("f = n/d", n=3.7, d=1.3),
    "power": graph("a = x^3", "f = 1.7a", x=1.3),
    "logarithm": graph("f = ln(x)", x=3.7),
    "inner": graph("f = x + sigmoid(y)", x=0.3, y=1.7),
}

_MISTAKEN = [
    ("gates", "b", -1.3, "wrong-extreme"),
    ("gates", "grad.b", 2.3, "minus-dropped"),
    ("gates", "grad.x", 2.3 * 3.1, "wrong-factor"),
    ("gates", "grad.x", 2.3, "slope-dropped"),
    ("gates", "grad.x", -4.7, "upstream-dropped"),
    ("gates", "grad.x", 3.1 * -4.7 * -4.7, "value-for-gradient"),
    ("gates", "grad.y", -4.7, "value-for-gradient"),
    ("gates", "grad.w", -2.3, "max-passes-both"),
    ("gates", "grad.z", 0, "max-wrong-input"),
    ("fan", "grad.x", 2.9, "path-missed"),
    ("fan", "grad.x", 1.3 + 7.1, "path-missed"),
    ("fan", "grad.x", 1.3 * 2.9 * 7.1, "paths-multiplied"),
    ("quotient", "grad.n", 1.3, "quotient-slope"),
    ("quotient", "grad.d", -3.7 / 1.3, "quotient-slope"),
    ("quotient", "grad.d", -1 / 1.3**2, "quotient-slope"),
    ("quotient", "grad.d", 3.7 / 1.3**2, "minus-dropped"),
    ("power", "grad.x", 1.7 * 1.3**2, "power-slope"),
    ("power", "grad.x", 1.7 * 3 * 1.3**3, "power-slope"),
    ("logarithm", "f", log10(3.7), "log-base"),
    ("logarithm", "grad.x", log(3.7), "output-for-slope"),
    ("logarithm", "grad.x", 1, "slope-dropped"),
    ("inner", "f", 0.3 + 1.7, "activation-skipped"),
    ("inner", "f", 0.3 + 1 / (1 + exp(1.7)), "sigmoid-sign"),
]
NAMED = [(problem, f"{id}={value:.6g}", mistake) for problem, id, value, mistake in _MISTAKEN]
