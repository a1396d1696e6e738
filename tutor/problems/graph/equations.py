"""Reads a graph's equations into its structure."""

from collections.abc import Iterable, Sequence

from tutor.engine import names
from tutor.engine.vocabulary import Vocabulary
from tutor.errors import InputError, printable, quoted
from tutor.problems.graph.arrays import signs
from tutor.problems.graph.arrays.expanding import Expander
from tutor.problems.graph.arrays.shapes import Shape
from tutor.problems.graph.nodes import Node, Structure, place_of
from tutor.problems.graph.operations import flattened
from tutor.problems.graph.sides import Sides, errors_about, functions_and_nodes, name_from, sides_of
from tutor.problems.graph.splitting import Splitter
from tutor.words import listed_briefly

MOST_NODES = 6000


def read_equations(equations: Sequence[str], inputs: Iterable[str] | None, shapes: Sequence[Shape] = ()) -> Structure:
    """Reads the equations, puts them in working order, and splits any that is too long for one step.

    `inputs` are the names that have values. With None, every name that no equation defines is an input.
    `shapes` has one for each input, if any of them is a vector or a matrix.
    """
    if not equations:
        raise InputError('equations: expected at least one, such as "f = x*y"')
    _check_size(len(equations))
    sides = list(map(sides_of, equations))
    if shapes:
        sides = [each._replace(right=signs.respelt(each.right)) for each in sides]
    functions, sides = functions_and_nodes(sides)
    if not sides:
        raise InputError("equations: these only define functions. Add the equation to differentiate.")
    try:
        given = list(map(name_from, inputs or ()))
    except InputError as error:
        raise InputError(f"values: {error}") from None
    _refuse_repeats(given, [*functions, *sides])
    vocabulary = Vocabulary([*given, *(each.name for each in sides)])
    if shapes:
        signs.teach(vocabulary)
    for each in functions:
        with errors_about(each.text):
            vocabulary.define(each.name, list(map(name_from, each.parameters)), each.right)
    if inputs is None:
        given = _add_unknown_names(vocabulary, sides)
    whole = [_node(vocabulary, each, as_typed=bool(shapes)) for each in sides]
    expander = Expander(vocabulary, dict(zip(given, shapes, strict=False)))
    splitter, nodes = Splitter(vocabulary), list[Node]()
    for equation in _in_order(whole):
        with errors_about(equation.equation):
            for entry in expander.expand(equation) if shapes else [equation]:
                nodes += splitter.split(entry)
        _check_size(len(nodes))
    used = {name for equation in whole for name in equation.formula.needs}
    last = next(equation.name for equation in reversed(whole) if equation.name not in used)
    if shapes:
        given = [entry for name in given for entry in expander.shapes[name].names(name)]
        last = expander.shapes[last].names(last)[-1]
    output = next(node for node in nodes if node.name == last)
    return Structure(given, nodes, output, whole, vocabulary, expander.shapes)


def _check_size(nodes: int) -> None:
    if nodes > MOST_NODES:
        raise InputError(f"equations: too large: a graph can have {MOST_NODES:,} nodes")


def _refuse_repeats(given: Sequence[str], sides: Sequence[Sides]) -> None:
    first: dict[str, str] = {}
    for name in given:
        if (key := names.standard(name)) in first:
            raise InputError(f"values: {printable(name)} is given twice, in two spellings")
        first[key] = "has a value in values"
    for each in sides:
        if (key := names.standard(each.name)) in first:
            raise InputError(f"{place_of(each.text)}: {each.name} already {first[key]}. Give each its own name.")
        first[key] = f"comes from {quoted(each.text)}"


def _add_unknown_names(vocabulary: Vocabulary, sides: Sequence[Sides]) -> list[str]:
    found = []
    for each in sides:
        with errors_about(each.text):
            for name in vocabulary.unknown_names(each.right):
                found.append(name_from(name))
                vocabulary.add(found[-1])
    return found


def _node(vocabulary: Vocabulary, sides: Sides, *, as_typed: bool) -> Node:
    """Reads one equation. Products of matrices are kept `as_typed`, since their brackets matter."""
    with errors_about(sides.text):
        formula = signs.read(vocabulary, sides.right) if as_typed else flattened(vocabulary.read(sides.right))
    return Node(sides.name, vocabulary.refs[sides.name].symbol, formula, sides.text)


def _in_order(equations: Sequence[Node]) -> list[Node]:
    """Returns the equations in their given order, except that each comes after those that it uses."""
    by_name = {equation.name: equation for equation in equations}
    done: dict[str, Node] = {}
    for equation in equations:
        waiting = {equation.name: iter(equation.formula.needs)}  # a stack: each waits for the one after it
        while waiting:
            name = next(reversed(waiting))
            needed = next((each for each in waiting[name] if each in by_name and each not in done), None)
            if needed is None:
                done.setdefault(waiting.popitem()[0], by_name[name])
            elif needed in waiting:
                raise InputError(_about_a_cycle(by_name[needed], list(waiting)))
            else:
                waiting[needed] = iter(by_name[needed].formula.needs)
    return list(done.values())


def _about_a_cycle(start: Node, waiting: list[str]) -> str:
    through = waiting[waiting.index(start.name) + 1 :]
    route = f", through {listed_briefly(through, 5)}" if through else ""
    return f"{start.place}: {start.name} depends on itself{route}. A graph can't have a cycle."
