"""Whether a question's key is what an independent working gives for its stored givens."""

import re
from decimal import Decimal
from itertools import product

import numpy as np

from tests.support.exams import formula_is_right, sheet_of
from tests.support.formulas.trial import FORMULA_SKILLS
from tests.support.worked import BY_KIND, gate_output
from tutor.engine.answers import Choice


def agrees_with_its_working(question):
    if accepted := question.accepted:
        (value,) = _values(question)
        return float(accepted.low) - 1e-7 <= value <= float(accepted.high) + 1e-7
    is_right = _judge(question)
    return [at for at, option in enumerate(question.options) if is_right(option.text)] == question.keys


def _values(question):
    found = BY_KIND[question.givens["kind"]](question.givens)
    return [float(part) for id in question.steps for part in np.ravel(found[id])]


def _judge(question):
    """A function that tells from an option's text whether it is right."""
    keys = question.givens
    if question.skill in FORMULA_SKILLS:
        return lambda text: formula_is_right(keys, question.steps[0], text)
    if keys["kind"] in _WORKS:
        return lambda text: _WORKS[keys["kind"]](keys, list(map(float, _numerals(text))))
    values, answer = _values(question), sheet_of(question).steps[question.steps[0]].answer
    if isinstance(answer, Choice):
        return lambda text: answer.options.index(text) + 1 in values
    return lambda text: _is_written(values, text)


def _numerals(text):
    return re.findall(r"-?[\d.]+(?:e-?\d+)?", text.replace("−", "-"))


def _is_written(values, text):
    """An option is exact unless it has three decimals or more."""
    last_places = [Decimal(numeral).as_tuple().exponent for numeral in _numerals(text)]
    return all(
        abs(float(numeral) - value) <= (0.5001 * 10.0**place if place <= -3 else 1e-6)
        for numeral, value, place in zip(_numerals(text), values, last_places, strict=True)
    )


def _gate_works(keys, unit):
    (w1, w2, b), off = unit, keys["off"]
    nets = {(p, q): w1 * (p or off) + w2 * (q or off) + b for p in (0, 1) for q in (0, 1)}
    fires = {row: z > 0 or (z == 0 and keys["tie"] == 1) for row, z in nets.items()}
    return all(fires[row] == bool(gate_output(keys["gate"], *row)) for row in nets)


def _design_works(keys, values):
    points, targets = _table(keys["function"]) if keys.get("function") else (keys["x"], keys["target"])
    received, sign = np.array(points, float), -1 if keys.get("thresholds") else 1
    for units in (*keys.get("hidden", ()), 1):
        size = units * (received.shape[1] + 1)
        layer, values = np.reshape(values[:size], (units, -1)), values[size:]
        received = 1.0 * (received @ layer[:, :-1].T + sign * layer[:, -1] >= 0)
    return received[:, 0].tolist() == targets


def _table(function):
    code = function.replace("xnor", "==").replace("xor", "!=")
    code = "not ({} and {})".format(*code.split(" nand ")) if "nand" in code else code
    code = re.sub(r"not (x\d)", r"(1 - \1)", code)
    inputs = sorted(set(re.findall(r"x\d", code)))
    points = list(product((0, 1), repeat=len(inputs)))
    return points, [int(eval(code, dict(zip(inputs, row, strict=True)))) for row in points]


_WORKS = {"separability.gate": _gate_works, "logic": _design_works}
