"""The chain rule for a gradient step: multiply the factors along each path, then add the paths.

It differentiates the forward formulas, and never reads the step's own. So the two are a check on each other.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from decimal import Decimal
from itertools import pairwise
from math import prod
from typing import NamedTuple

from tutor.engine.calculus import derivative, slopes
from tutor.engine.derivatives import Derivative, Link
from tutor.engine.formula import BySign, Formula, Ref
from tutor.engine.numbers import ONE, ZERO
from tutor.engine.trees import in_use, rewritten
from tutor.engine.worksheet import Step, Worksheet

MOST_PATHS = 4  # beyond this, paths that begin alike are taken together
_AGREES_WITHIN, _NOISE = Decimal("1e-9"), Decimal("1e-20")


class Factor(NamedTuple):
    """∂upper/∂lower, along one link or, at the end of a group of paths, along all that are left."""

    upper: Ref
    lower: Ref
    value: Decimal
    paths: int = 1


class Path(NamedTuple):
    """One path, or a group of paths that begin alike."""

    ids: Sequence[str]  # of the values that it passes through
    factors: Sequence[Factor]

    @property
    def product(self) -> Decimal:
        return prod((factor.value for factor in self.factors), start=ONE)

    @property
    def size(self) -> int:
        """How many paths it stands for."""
        return self.factors[-1].paths if self.factors else 1


class Chain:
    def __init__(self, sheet: Worksheet, asked: Derivative) -> None:
        """Raises ArithmeticError where a value or a slope does not exist."""
        self.sheet, self.asked = sheet, asked
        self.of, self.by = asked.of, asked.by
        self._unasked: dict[str, Decimal] = {}
        for link in (*asked.unstated, *asked.links):
            if link.value.id not in sheet.exact:
                self._unasked[link.value.id] = link.formula.evaluate(self.value)
        self.links = self._links_that_move()  # by id, in the order in which they are worked
        self.refs = {self.by.id: self.by} | {id: link.value for id, link in self.links.items()}
        self._feeds: dict[str, dict[str, Decimal]] = defaultdict(dict)  # the factor to each value that one feeds
        self._slope_to_the_end = {self.of.id: ONE}  # ∂of/∂value
        self._paths_from = {self.of.id: 1}
        self._work_back()
        self.paths = self._paths()

    @property
    def total(self) -> Decimal:
        """The sum over the paths."""
        return self._slope_to_the_end.get(self.by.id, ZERO)

    @property
    def path_count(self) -> int:
        return self._paths_from.get(self.by.id, 0)

    def value(self, id: str) -> Decimal:
        return self._unasked[id] if id in self._unasked else self.sheet.exact[id]

    def factors_along(self, path: Path) -> Iterator[Factor]:
        """Yields a factor for each link that a path uses, or that any path in a group uses."""
        links, reached = list(pairwise(path.ids)), list(path.ids[-1:])
        yield from (self._factor(*link) for link in links)
        for lower in reached:
            for upper in self._feeds[lower]:
                yield self._factor(lower, upper)
                if upper not in reached:
                    reached.append(upper)

    def formula(self, factor: Factor) -> Formula:
        """Returns the factor of one link, in symbols."""
        link = self.links[factor.upper.id]
        if link.slope:
            return link.slope(factor.lower, factor.upper)
        written = self._without_conditionals(link.formula)
        return rewritten(derivative(written, factor.lower.id), lambda node: factor.upper if node is written else None)

    def is_a_short_cut(self, factor: Factor) -> bool:
        """Whether a longer path joins the same two values, so that this factor is only a part of ∂upper/∂lower."""
        if factor.paths > 1:
            return False
        reached = [id for id in self._feeds[factor.lower.id] if id != factor.upper.id]
        seen = set(reached)
        for id in reached:
            further = self._feeds[id].keys() - seen
            if factor.upper.id in further:
                return True
            seen |= further
            reached += further
        return False

    def _links_that_move(self) -> dict[str, Link]:
        moving, links = {self.by.id}, {}
        for link in self._links_behind():
            if not moving.isdisjoint(link.formula.needs):
                moving.add(link.value.id)
                links[link.value.id] = link
        return links

    def _links_behind(self) -> Iterator[Link]:
        """Yields the links that `of` is worked from, as far back as `by`."""
        sheet = self.sheet
        found = {link.value.id: link for link in self.asked.links}
        yield from found.values()
        start = sheet.position.get(self.by.id, -1)
        steps: list[Link] = []
        waiting = [self.of.id]
        while waiting:
            id = waiting.pop()
            # An updated weight is a fresh start: no gradient goes back through the update that made it.
            if id not in found and sheet.position.get(id, -1) > start and not sheet.steps[id].replaces:
                step = sheet.steps[id]
                found[id] = Link(Ref(id, step.symbol), step.on_paper or step.formula, step.slope)
                steps.append(found[id])
                waiting += found[id].formula.needs
        yield from sorted(steps, key=lambda link: sheet.position[link.value.id])

    def _work_back(self) -> None:
        for upper, link in reversed(self.links.items()):
            if upper not in self._slope_to_the_end:
                continue
            for lower, value in self._slopes_of(link).items():
                self._feeds[lower][upper] = value
                self._slope_to_the_end[lower] = (
                    self._slope_to_the_end.get(lower, ZERO) + value * self._slope_to_the_end[upper]
                )
                self._paths_from[lower] = self._paths_from.get(lower, 0) + self._paths_from[upper]

    def _slopes_of(self, link: Link) -> dict[str, Decimal]:
        if link.slope:
            moving = (self.refs[id] for id in link.formula.needs if id in self.refs)
            return {z.id: link.slope(z, link.value).evaluate(self.value) for z in moving}
        return slopes(link.formula, self.refs.keys(), self.value)

    def _paths(self) -> list[Path]:
        if not self.path_count:
            return []
        begun = [self._up_to_a_fork([self.by.id])]
        while any(ids[-1] != self.of.id for ids in begun):
            begun = [longer for ids in begun for longer in self._past_the_fork(ids)]
            if self.path_count > MOST_PATHS:
                break
        return list(map(self._path, begun))

    def _up_to_a_fork(self, ids: list[str]) -> list[str]:
        while len(self._feeds[ids[-1]]) == 1:
            ids += self._feeds[ids[-1]]
        return ids

    def _past_the_fork(self, ids: list[str]) -> list[list[str]]:
        return [self._up_to_a_fork([*ids, id]) for id in reversed(self._feeds[ids[-1]])] or [ids]

    def _path(self, ids: list[str]) -> Path:
        factors = [self._factor(lower, upper) for lower, upper in pairwise(ids) if not self._only_repeats(upper)]
        if (last := ids[-1]) != self.of.id:
            factors.append(Factor(self.of, self.refs[last], self._slope_to_the_end[last], self._paths_from[last]))
        return Path(ids, factors)

    def _factor(self, lower: str, upper: str) -> Factor:
        return Factor(self.refs[upper], self.refs[lower], self._feeds[lower][upper])

    def _only_repeats(self, id: str) -> bool:
        """Whether a value only repeats another under the same name, as a linear unit's output repeats its z."""
        link = self.links[id]
        return isinstance(link.formula, Ref) and link.formula.symbol == link.value.symbol

    def _without_conditionals(self, formula: Formula) -> Formula:
        def branch(node: Formula) -> Formula | None:
            return self._without_conditionals(in_use(node, self.value)) if isinstance(node, BySign) else None

        return rewritten(formula, branch)


def chain_for(sheet: Worksheet, step: Step) -> Chain | None:
    """Returns the chain rule for a step.

    Returns None if the step is not a gradient, or if its values are so extreme that the factors don't give it.
    """
    if not step.derivative:
        return None
    try:
        chain = Chain(sheet, step.derivative())
    except ArithmeticError:
        return None
    value = -sheet.exact[step.id] if chain.asked.negated else sheet.exact[step.id]
    return chain if abs(chain.total - value) <= _AGREES_WITHIN * abs(value) + _NOISE else None
