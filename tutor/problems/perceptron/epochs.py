"""Goes through the samples a given number of times, or until nothing new can happen."""

from collections.abc import Callable, Iterable, Sequence
from decimal import Context, Decimal
from typing import NamedTuple

from tutor.engine.answers import Count
from tutor.engine.formula import BySign, Formula, Ref, total
from tutor.engine.worksheet import Options, Worksheet
from tutor.errors import InputError
from tutor.words import counted

MOST_TO_CONVERGE = 200  # epochs
_TRUSTED_PLACES = Decimal("1e-18")  # thirds that add up to 1 leave noise in the last digits


class Epoch(NamedTuple):
    values: Sequence[Ref]  # the weights and biases at its end
    outcomes: Sequence[tuple[Ref, Ref]]  # each sample's target and output


def stage(sample: int, epoch: int, epochs: int | None) -> str:
    return f"Sample {sample}" + ("" if epochs == 1 else f", epoch {epoch}")


def train(sheet: Worksheet, start: Sequence[Ref], epochs: int | None, run: Callable[[int], Epoch]) -> None:
    """Calls `run` to add each epoch. With no number of `epochs`, it goes on until training settles."""
    if epochs is not None:
        for number in range(1, epochs + 1):
            run(number)
        return
    seen, misses = {_values(sheet, start): 0}, list[Formula]()
    for number in range(1, MOST_TO_CONVERGE + 1):
        epoch = run(number)
        misses += [BySign(t - y, 1, 0, 1) for t, y in epoch.outcomes]
        earlier = seen.setdefault(_values(sheet, epoch.values), number)
        if all(sheet.exact[t.id] == sheet.exact[y.id] for t, y in epoch.outcomes):
            sheet.remark = f"Epoch {number} makes no update, so training has converged."
        elif earlier < number:
            when = f"after epoch {earlier}" if earlier else "at the start"
            sheet.remark = f"After epoch {number} the weights are as they were {when}, so training never converges."
        else:
            continue
        _count_updates(sheet, misses)
        return
    limit = counted(MOST_TO_CONVERGE, "epoch")
    raise InputError(f"epochs: training has not converged or repeated after {limit}, the limit. Give a number instead.")


def _values(sheet: Worksheet, refs: Iterable[Ref]) -> tuple[Decimal, ...]:
    return tuple(sheet.exact[ref.id].quantize(_TRUSTED_PLACES, context=Context(prec=5100)) for ref in refs)


def _count_updates(sheet: Worksheet, misses: Sequence[Formula]) -> None:
    clues = ("There is an update for each row in which y is not t.", "Count those rows in every epoch.")
    options: Options = {"stage": "After training", "scene": len(misses), "answer": Count(), "clues": clues}
    sheet.step("updates", "updates", "The number of updates in all", "update-count", total(misses), **options)
