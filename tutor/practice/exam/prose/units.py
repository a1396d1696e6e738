"""Stems about an activation function."""

from tutor.practice.exam.prose.needs import Needs, Sentences, prose
from tutor.problems.givens import id_parts
from tutor.topics.activations.identities import Identities
from tutor.topics.activations.slope import Slopes
from tutor.topics.activations.value import Values
from tutor.topics.activations.vanishing import Vanishing
from tutor.words import listed

_DEFINITIONS = {
    "sigmoid": "The sigmoid is σ(z) = 1/(1 + e^−z).",
    "tanh": "The hyperbolic tangent is tanh(z) = (e^z − e^−z)/(e^z + e^−z).",
    "relu": "The rectifier is ReLU(z) = max(0, z).",
    "step": "The step function, step(z), is 1 if z ≥ 0, and 0 otherwise.",
    "leaky-relu": "The leaky ReLU is z if z > 0, and αz otherwise, where the leak is α = {leak#}.",
}


def _asked_functions(units: Values | Slopes, needs: Needs) -> Sentences:
    items = [units.items[id_parts(step.id).indices[0] - 1] for step in needs.asked]
    names = list(dict.fromkeys(item.function for item in items))
    definitions = [_DEFINITIONS[name] for name in names if name in _DEFINITIONS]
    if any(item.is_output for item in items):
        yield "Let z be the net input of a unit, and let a be its output."
    else:
        yield "Let z be the net input of a unit."
    yield from map(needs.say, definitions)
    if isinstance(units, Slopes) and any(item.function == "relu" and not item.value for item in items):
        yield f"Take the derivative of ReLU at z = 0 as {units.relu_at_zero}."


@prose.register
def _values(units: Values, needs: Needs) -> Sentences:
    needs.told("z#*")  # by the task
    return _asked_functions(units, needs)


@prose.register
def _slopes(units: Slopes, needs: Needs) -> Sentences:
    needs.told("known#*")  # by the task
    return _asked_functions(units, needs)


@prose.register
def _identities(unit: Identities, needs: Needs) -> Sentences:
    known = listed(needs.equations("known#"))
    if "σ" in known + "".join(step.symbol for step in needs.asked):
        yield "Let σ denote the sigmoid function."
    yield f"Suppose that {known} for some net input z."


@prose.register
def _vanishing(_: Vanishing, needs: Needs) -> Sentences:
    yield needs.say("Consider a chain of {depth#} layers that turns the input x into the output y.")
    yield needs.say("Each layer is one sigmoid unit with the weight w = {w#}.")
    yield needs.say("The biases are such that every unit's output is {a#}.")
