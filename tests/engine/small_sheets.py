"""Small worksheets with known values, and a short way to get the verdicts on them."""

from decimal import Decimal

from tests.support.sheets import last_mark
from tutor.engine.formula import Const
from tutor.engine.rework import Rework, path_to
from tutor.engine.worksheet import Step, Worksheet
from tutor.problems.files import from_keys


def verdicts(sheet, id, *typed, after=()):
    """Returns the verdicts' first letters, such as "riw" for right, imprecise and wrong."""
    return "".join(last_mark(sheet, *after, f"{id}={each}").verdict[0] for each in typed)


def one_step(formula, **options):
    sheet = Worksheet()
    sheet.add(Step("v", "v", "", formula, "", **options))
    return sheet


def a_value(text):
    """Returns a sheet whose one step has this value, with nothing to round on the way."""
    return one_step(Const(Decimal(text)))


def an_update(old, eta, gradient):
    return from_keys({"kind": "descent", "loss": f"{gradient}w", "start": {"w": old}, "eta": eta}).build()


def add_step(sheet, id, formula, *mistakes, **options):
    return sheet.step(id, id, "", "", formula, *mistakes, **options)


def a_multiple(times, number):
    """Returns a sheet on which u is the number, and v = times × u."""
    sheet = Worksheet()
    add_step(sheet, "v", times * add_step(sheet, "u", number))
    return sheet


def working_to(sheet, id, habit=None, **typed):
    """Returns the working that leads to a step, from the values typed for earlier ones."""
    typed = {name: Decimal(value) for name, value in typed.items()}
    return Rework(sheet, path_to(sheet, [sheet.find(id)], typed), typed, habit)
