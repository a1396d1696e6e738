"""The names that books and libraries give to an optimiser's keys."""

from typing import Any

from tutor.errors import InputError, printable
from tutor.problems.givens import choose
from tutor.problems.optimisers.keys import RULES, SYNONYMS, UPDATES_MADE

_SPELLINGS = {
    "optimiser": ("optimizer",),
    "beta": ("β", "beta1", "beta_1", "β1", "β₁", "rho1", "momentum", "gamma", "γ", "mu", "μ", "rho", "ρ", "decay_rate"),
    "beta2": ("beta_2", "β2", "β₂", "rho2"),
    "epsilon": ("eps", "ε", "ϵ"),
    "epsilon_inside": ("eps_inside",),
}
_STANDARD = {spelling: key for key, spellings in _SPELLINGS.items() for spelling in spellings}
_UPDATES_MADE = ("n", "step", "steps", "updates")


def with_standard_names(keys: dict[str, Any]) -> dict[str, Any]:
    """Returns the keys with the optimiser's under their standard names.

    `momentum = 0.9` also chooses that optimiser, as it does in libraries.
    """
    if "alpha" in keys or "α" in keys:
        choices = "Write eta for a learning rate, beta for momentum or a decay rate, or leak for a leaky ReLU."
        raise InputError(f"alpha means different things in different books. {choices}")
    if isinstance(keys.get("velocity"), int | float) or keys.keys() & {"v", "v0", "initial_velocity"}:
        raise InputError("a starting velocity goes in state, as in state = { v = 0.5 }. Leave it out if it is 0.")
    keys = _with_betas_apart(keys)
    named, written = dict[str, Any](), dict[str, str]()
    for key, value in keys.items():
        standard = _STANDARD.get(key, key)
        if standard in named:
            raise InputError(f"{written[standard]} and {key} are the same key, so keep only one of them")
        named[standard], written[standard] = value, key
    nesterov = named.pop("nesterov", False)
    if "momentum" in keys or nesterov:
        named["optimiser"] = _with_momentum(str(named.get("optimiser", "sgd")), nesterov)
    if "optimiser" not in named:
        _refuse_settings_alone(written)
    elif isinstance(named["optimiser"], str):  # an unknown method is reported before any key that it would not need
        choose(named["optimiser"], SYNONYMS, "optimiser")
    if isinstance(named.get("state"), dict):
        named["state"] = _by_step_id(named["state"])
    return named


def _with_betas_apart(keys: dict[str, Any]) -> dict[str, Any]:
    if "betas" not in keys:
        return keys
    betas = keys["betas"]
    if not isinstance(betas, list) or len(betas) != 2 or keys.keys() & {"beta", "beta2"}:
        raise InputError("betas: expected two numbers, such as [0.9, 0.999], in place of beta and beta2")
    return {key: value for key, value in keys.items() if key != "betas"} | {"beta": betas[0], "beta2": betas[1]}


def _with_momentum(optimiser: str, nesterov: object) -> str:
    name = choose(optimiser, SYNONYMS, "optimiser")
    if not isinstance(nesterov, bool):
        raise InputError("nesterov: expected true or false")
    if name not in ("sgd", "momentum", "nesterov"):
        raise InputError(f"momentum can't be added to {RULES[name].title}. For its own decay rate, write beta.")
    return "nesterov" if nesterov or name == "nesterov" else "momentum"


def _refuse_settings_alone(written: dict[str, str]) -> None:
    """Refuses an optimiser's settings when none is named, because plain descent would be the wrong problem."""
    for name, rule in RULES.items():
        for key in written.keys() & set(rule.keys):
            raise InputError(f'{written[key]} is for an optimiser, so name one, such as optimiser = "{name}"')


def _by_step_id(state: dict[str, Any], before: str = "") -> dict[str, Any]:
    """Returns the state as one flat table. TOML reads v.x = 1, with no quotes, as a table inside a table."""
    flat: dict[str, Any] = {}
    for key, value in state.items():
        id = UPDATES_MADE if before + key.lower() in _UPDATES_MADE else before + key.removesuffix("@0")
        found = _by_step_id(value, id + ".") if isinstance(value, dict) else {id: value}
        for repeated in found.keys() & flat.keys():
            raise InputError(f"state: {printable(repeated)} is given twice")
        flat |= found
    return flat
