"""Cuts each equation at its = sign, and tells the functions that are defined from the nodes."""

import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import NamedTuple

from tutor.engine import names
from tutor.engine.vocabulary import KNOWN_FUNCTIONS, LONGEST, WORD, arguments_at
from tutor.errors import InputError, quoted
from tutor.problems.graph.nodes import place_of
from tutor.words import mid_sentence

_LONGEST_NAME = 30


class Sides(NamedTuple):
    name: str
    parameters: list[str]  # the x and y of f(x, y) = …
    right: str
    text: str


def sides_of(equation: str) -> Sides:
    with errors_about(equation):
        if len(equation) > LONGEST:
            raise InputError(f"It has over {LONGEST} characters. Write it as several equations.")
        left, *rights = re.split(r":?[=＝]", equation.strip().strip("$").rstrip(",;. "))
        if len(rights) != 1 or not left.strip():
            raise InputError("Expected a name, one = and a formula, as in z = wx + b.")
        if head := re.fullmatch(r"([^(^]*[^(^_])(\(.*\))\s*", left):
            return Sides(name_from(head[1]), arguments_at(names.in_one_spelling(head[2]), 0)[0], rights[0], equation)
        return Sides(name_from(left), [], rights[0], equation)


def name_from(written: str) -> str:
    """Returns the name as step ids have it. That is as it was written, unless it has signs such as those of w_{1}."""
    written = written.strip()
    if len(written) > _LONGEST_NAME or not names.is_a_name(written):
        raise InputError(f"{quoted(written)} can't be a name; try x, w1 or y_hat")
    return written if re.fullmatch(r"\w+", written) else names.standard(written)


@contextmanager
def errors_about(equation: str) -> Iterator[None]:
    """Makes an error say which equation it is about."""
    try:
        yield
    except InputError as error:
        message = str(error)
        is_a_plain_word = re.match("(A|[A-Z][a-z]+) ", message)
        raise InputError(f"{place_of(equation)}: {mid_sentence(message) if is_a_plain_word else message}") from None
    except RecursionError:
        raise InputError(f"{place_of(equation)}: it is too long. Write it as several equations.") from None


def functions_and_nodes(equations: Sequence[Sides]) -> tuple[list[Sides], list[Sides]]:
    """Splits the equations into those that define functions and those that are nodes.

    g(z) = … is a function if another equation applies it. If q(x, y) is only ever repeated, it is just a node q.
    """
    heads = {spelling: each for each in equations if each.parameters for spelling in names.spellings(each.name)}
    if not heads:
        return [], list(equations)
    equations = [each._replace(right=names.in_one_spelling(each.right)) for each in equations]
    applied = set()
    for each in equations:
        for head, arguments, start, end in _calls(each, heads):
            is_all_of_it = end - start == len(each.right)
            if arguments != head.parameters or is_all_of_it or head.name.lower() in KNOWN_FUNCTIONS:
                applied.add(head.name)
    repeated = {spelling: head for spelling, head in heads.items() if head.name not in applied}
    equations = [_without_calls(each, repeated) for each in equations]
    functions = [each for each in equations if each.name in applied]
    nodes = [each for each in equations if each.name not in applied]
    return functions, nodes


def _calls(equation: Sides, heads: Mapping[str, Sides]) -> Iterator[tuple[Sides, list[str], int, int]]:
    """Yields each call of one of the `heads`, with its arguments and where the call starts and ends."""
    text = equation.right
    for word in WORD.finditer(text):
        endings = (word[0][start:] for start in range(len(word[0])))
        name = next((each for each in endings if each in heads or each.lower() in KNOWN_FUNCTIONS), "")
        if name in heads and heads[name].name != equation.name and text[word.end() :].lstrip().startswith("("):
            with errors_about(equation.text):
                arguments, end = arguments_at(text, word.end())
            yield heads[name], arguments, word.end() - len(name), end


def _without_calls(equation: Sides, heads: Mapping[str, Sides]) -> Sides:
    text = equation.right
    for head, _, start, end in reversed(list(_calls(equation, heads))):
        text = f"{text[:start]} {head.name} {text[end:]}"
    return equation._replace(right=text)
