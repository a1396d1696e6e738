"""Marks that are added to a symbol. Each is put on and recognised here, so that the two always agree."""

from tutor.engine.formula import Ref

NEW = "new "


def as_new(symbol: str) -> str:
    """Returns the symbol of a value after an update, such as "new w"."""
    return NEW + symbol


def is_new(symbol: str) -> bool:
    return symbol.startswith(NEW)


def without_new(symbol: str) -> str:
    return symbol.removeprefix(NEW)


def bracketed(ref: Ref) -> Ref:
    """Returns the same value with its symbol in brackets, to set it apart from other factors, as in (∂L/∂z)·x."""
    return Ref(ref.id, f"({ref.symbol})")


def is_bracketed(ref: Ref) -> bool:
    return ref.symbol.startswith("(")
