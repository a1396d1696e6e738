"""The figure as it stood at a step, with the step's symbols or its paths lit."""

from collections.abc import Sequence, Set
from dataclasses import dataclass
from decimal import Decimal
from itertools import islice

from rich.text import Text

from tutor.engine.chain import Chain, Path
from tutor.practice.why import Access, Why
from tutor.ui.pictures.view import View
from tutor.ui.widgets.board import board

_MOST_FACTORS_LIT = 40  # of each path or group of paths
_START_OF_A_PATH = 3  # factors; where there are too many to draw, only these are lit


@dataclass
class _View(View):
    """A figure outlines each unit that holds a `wanted` value. Here those are all the units on the paths."""

    subject: Set[str] = frozenset()

    def value(self, id: str) -> tuple[str, str]:
        if id in self.subject:
            return f" {self.shown(id) or '?'} ", "wanted"
        if id in self.wanted:
            return self.shown(id) or "?", "lit"
        return super().value(id)


def lit_figure(why: Why, paths: Sequence[Path], width: int, height: int) -> list[Text]:
    """With no `paths`, it lights what the step's formula names."""
    page, sheet, step = why.page, why.sheet, why.step
    subject = {step.id, page.working.source(step).id}
    subject |= {each.id for each in sheet.covered if each.copies == step.id and not page.working.has_line(each)}

    def was_known(id: str) -> bool:
        return id in subject or sheet.position.get(id, -1) < sheet.position[step.id]

    def shown(id: str) -> str | None:
        return page.shown(id) if was_known(id) else None

    def number(id: str) -> Decimal | None:
        return page.number(id) if was_known(id) else None

    view = _View(shown, number, sheet.givens, wanted=subject, subject=subject)
    if why.chain and paths:
        view.hops, view.lit = _on(why.chain, paths)
        view.wanted = subject.union(*view.hops)
    elif why.access is not Access.CLOSED:
        view.lit = set(why.needs)
    return board(sheet, _scene(why, paths), view, (), "", width, height)


def _scene(why: Why, paths: Sequence[Path]) -> int:
    """A single path of a batch is drawn with its own sample."""
    steps = why.sheet.steps
    passed = (steps[id] for id in paths[0].ids[1:] if id in steps) if len(paths) == 1 else iter(())
    return next(passed, why.step).scene


def _on(chain: Chain, paths: Sequence[Path]) -> tuple[set[tuple[str, str]], set[str]]:
    """Returns the ids at both ends of each hop of the paths, and those of the values in their factors."""
    hops, named = set[tuple[str, str]](), set[str]()
    for path in paths:
        factors = list(islice(chain.factors_along(path), _MOST_FACTORS_LIT + 1))
        for factor in factors[:_START_OF_A_PATH] if factors[_MOST_FACTORS_LIT:] else factors:
            hops.add((factor.lower.id, factor.upper.id))
            named.update(chain.formula(factor).needs)
    return hops, named
