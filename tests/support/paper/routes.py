"""The valid ways in which a good student may leave the textbook's route."""

ROUTES = {
    "e-2.718": "e is taken as 2.718",
    "e-shortened": "e is shortened like any other value",
    "exp-reciprocal": "e^−z is found as 1/e^z",
    "ln-from-log10": "ln x is found as 2.303 log₁₀ x",
    "ln-of-reciprocal": "−ln p is found as ln(1/p)",
    "ln-difference": "ln(a/b) is found as ln a − ln b",
    "reciprocal": "a division is a multiplication by the shortened reciprocal",
    "each-factor": "a product is shortened after each factor",
    "factors-reversed": "a product is taken from the right, and shortened after each factor",
    "running-total": "a sum is shortened after each term",
    "multiplied-out": "brackets are multiplied out",
    "repeated-product": "a power is found by repeated multiplication",
    "repeated-squaring": "a power is found by repeated squaring",
    "separate-powers": "(ab)ⁿ is found as aⁿbⁿ",
    "sigmoid-positive-power": "σ(z) is found as e^z/(1 + e^z)",
    "sigmoid-mirrored": "σ(−z) is found as 1 − σ(z)",
    "tanh-exponentials": "tanh z is found as (e^z − e^−z)/(e^z + e^−z)",
    "tanh-one-exponential": "tanh z is found as (e^2z − 1)/(e^2z + 1)",
    "tanh-sigmoid": "tanh z is found as 2σ(2z) − 1",
    "slope-rearranged": "σ′ is found as y − y², and tanh′ as (1 − y)(1 + y)",
    "slope-from-z": "σ′ is found as e^−z/(1 + e^−z)², and tanh′ as 1/cosh² z",
    "largest-logit-subtracted": "the largest logit is subtracted from each before the exponentials",
    "last-probability-by-subtraction": "the last probability is 1 less the others",
    "two-exponentials": "a softmax of two classes is worked with both exponentials",
    "loss-from-logits": "a cross-entropy is found as ln S − z, or as ln(1 + e^∓z)",
    "delta-cancelled": "δ is found as y − t, although its two factors were asked for",
    "eta-first": "η × δ is found before it is multiplied by the input",
    "weight-shrunk": "weight decay is worked as (1 − ηλ)w − ηg",
    "length-first": "R is found before R², and ‖w‖ before ‖w‖²",
    "unit-normal": "the weights are scaled to unit length first",
    "ratio-squared": "the bound is found as R/γ, and then squared",
    "bound-from-net-input": "the bound is found as R²‖w‖² over the square of the least net input",
    "shift-formula": "the change in z is found as η(t − y)(‖x‖² + 1)",
}


def random_routes(rng):
    """Returns one learner's habits. Some learners have few, and some have many."""
    share = rng.choice([0.15, 0.3, 0.5])
    return tuple(route for route in ROUTES if rng.random() < share)
