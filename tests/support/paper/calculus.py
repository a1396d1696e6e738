"""The value and the slope of a loss that is written out, such as 2(w - 3)^2 + exp(w)."""

import ast
import math
import re
from itertools import product

FUNCTIONS = {"exp": lambda page, value: page.exp(value), "ln": lambda page, value: page.ln(value)}


def as_python(text):
    """Returns the code for a loss whose variables are w, x and y."""
    return re.sub(r"(?<=[\dwxy)]) ?(?=[wxy(]|exp|ln)", "*", text).replace("^", "**")


def parse(text):
    return ast.parse(as_python(text), mode="eval").body


def total(page, terms):
    """Adds up terms, each of which is a list of factors."""
    return page.add(*(page.times(*factors) if len(factors) > 1 else factors[0] for factors in terms))


def negated(terms):
    return [[-first, *rest] for first, *rest in terms]


def value_terms(page, node, point):
    match node:
        case ast.Constant(number):
            return [[number]]
        case ast.Name(name):
            return [[page.read(list(point.values()), list(point).index(name))]]
        case ast.UnaryOp(ast.USub(), inner):
            return negated(value_terms(page, inner, point))
        case ast.BinOp(left, ast.Add(), right):
            return value_terms(page, left, point) + value_terms(page, right, point)
        case ast.BinOp(left, ast.Sub(), right):
            return value_terms(page, left, point) + negated(value_terms(page, right, point))
        case ast.BinOp(left, ast.Mult(), right):
            return multiplied(page, value_terms(page, left, point), value_terms(page, right, point))
        case ast.BinOp(base, ast.Pow(), ast.Constant(exponent)):
            return [[page.power(value(page, base, point), exponent)]]
        case ast.Call(ast.Name(function), [inner]):
            return [[FUNCTIONS[function](page, value(page, inner, point))]]
    raise NotImplementedError(ast.unparse(node))


def value(page, node, point):
    return total(page, value_terms(page, node, point))


def multiplied(page, *sums):
    """Returns the terms of a product of sums. Each bracket is added up first, unless it is multiplied out."""
    if not all(sums):
        return []
    if math.prod(map(len, sums)) > 1 and not page.takes("multiplied-out"):
        sums = [terms if len(terms) == 1 else [[total(page, terms)]] for terms in sums]
    return [[factor for factors in chosen for factor in factors] for chosen in product(*sums)]


def slope_terms(page, node, point, name):
    def slope_of(part):
        return slope_terms(page, part, point, name)

    def value_of(part):
        return value_terms(page, part, point)

    def chained(inner):
        return [[1]] if page.errs("chain-rule-missed") else slope_of(inner)

    if not any(isinstance(part, ast.Name) and part.id == name for part in ast.walk(node)):
        return []
    match node:
        case ast.Name():
            return [[1]]
        case ast.UnaryOp(ast.USub(), inner):
            return negated(slope_of(inner))
        case ast.BinOp(left, ast.Add(), right):
            return slope_of(left) + slope_of(right)
        case ast.BinOp(left, ast.Sub(), right):
            return slope_of(left) + negated(slope_of(right))
        case ast.BinOp(left, ast.Mult(), right):
            from_left, from_right = slope_of(left), slope_of(right)
            return (from_left and multiplied(page, from_left, value_of(right))) + (
                from_right and multiplied(page, value_of(left), from_right)
            )
        case ast.BinOp(base, ast.Pow(), ast.Constant(2)):
            return multiplied(page, [[2]], chained(base), value_of(base))
        case ast.BinOp(base, ast.Pow(), ast.Constant(exponent)):
            return multiplied(page, [[exponent]], chained(base), [[page.power(value(page, base, point), exponent - 1)]])
        case ast.Call(ast.Name("exp"), [inner]):
            return multiplied(page, chained(inner), value_of(node))
        case ast.Call(ast.Name("ln"), [inner]):
            return [[page.aside(page.divide(total(page, chained(inner)), page.aside(value(page, inner, point))))]]
    raise NotImplementedError(ast.unparse(node))


def slope(page, node, point, name):
    return total(page, slope_terms(page, node, point, name))
