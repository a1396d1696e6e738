"""One problem, as the simulated learners and the marker both see it."""

from dataclasses import fields, replace
from typing import NamedTuple

from tests.support.paper import Learner
from tutor.engine.marking import Marker
from tutor.problems.files import to_keys


class Example(NamedTuple):
    """What is needed to see an outcome again."""

    source: str
    typed: list[str]  # each is ID=VALUE, and the last is the one that was judged
    page: object
    outcome: str

    def __str__(self):
        learner = replace(self.page.learner, routes=tuple(sorted(self.page.routes_taken)))
        settings = {field.name: getattr(learner, field.name) for field in fields(learner)}
        chosen = ", ".join(f"{name}={value!r}" for name, value in settings.items() if value)
        return f"{self.source}\n  typed: {' '.join(self.typed)}\n  Learner({chosen})\n  {self.outcome}"


class Trial:
    def __init__(self, problem, rng, results):
        self.problem, self.rng, self.results = problem, rng, results
        self.sheet, self.keys = problem.sheet, to_keys(problem.givens)
        self.source = str(self.keys) if problem.seed is None else f"{problem.skill} --seed {problem.seed}"
        self.exact = Learner().work(self.keys)
        self.steps = [step for step in self.sheet.asked if step.answer.numeric]
        self.finals = [step for step in self.sheet.ask if step.answer.numeric]
        self._asked_by_origin = {self.origin(step.id): step for step in reversed(self.steps)}

    def origin(self, id):
        """Returns the id of the step that this one merely copies or, if there is none, its own."""
        step = self.sheet.steps.get(id)
        return self.origin(step.copies) if step and step.copies in self.sheet.steps else id

    def asked_step(self, id):
        """Returns the step at which this value is typed, or None if it never is."""
        return self._asked_by_origin.get(self.origin(id))

    def page(self, learner):
        """Returns the learner's working, or None if it reaches something like ln 0 and leaves nothing to type."""
        try:
            return learner.page(self.keys)
        except (ArithmeticError, ValueError):
            return None

    def careful_page(self, digits):
        """Returns the working of a learner who keeps so many decimals, on the textbook route."""
        return self.page(Learner(digits, truncates=self.rng.random() < 0.25, pads=self.rng.random() < 0.25))

    def differs(self, step, page, *others):
        """Returns whether a value has other digits than on the other pages, and is no rounding of theirs or of the
        exact value."""
        if step.id not in page.values:
            return False
        value = page.values[step.id]
        others = [other for other in others if step.id in other.values]
        unrounded = [self.exact[step.id], *(other.uncut[step.id] for other in others)]
        half_a_unit = 0.5001 * page.units[step.id]
        decimals = page.texts[step.id].partition(".")[2]
        if decimals.isdigit() and len(decimals) >= 2:  # 0.570 without its zero is a right answer for 0.573
            half_a_unit = max(half_a_unit, 0.5001 / 10 ** len(decimals))
        return all(value != other.values[step.id] for other in others) and all(
            abs(value - each) > half_a_unit for each in unrounded
        )

    def changed_final(self, page, *others):
        """Returns one of the final answers that differ from those of the other pages, or None."""
        unrounded = self.page(replace(page.learner, digits=None))  # a mistake that cancels out shows only in rounding
        changed = [step for step in self.finals if self.differs(step, page, *others)]
        if unrounded and page.learner.mistake:
            changed = [step for step in changed if abs(unrounded.values.get(step.id, 0) - self.exact[step.id]) > 1e-9]
        return self.rng.choice(changed) if changed else None

    def walk(self, page):
        """Yields each asked step, with a marker that has the page's earlier values, and those values as typed."""
        marker, typed = Marker(self.sheet), []
        for step in self.steps:
            yield step, marker, list(typed)
            marker.enter(step, page.texts[step.id])
            typed.append(f"{step.id}={page.texts[step.id]}")

    def mark_at_own_steps(self, right, attempts):
        """Marks each (step, page) after the right earlier values. Yields the page, its mark and an example."""
        waiting = list(attempts)
        for step, marker, earlier in self.walk(right):
            for page in [page for own_step, page in waiting if own_step is step]:
                mark = marker.mark(step, page.texts[step.id])
                yield page, mark, self.example(step, page, mark, earlier)
            if not (waiting := [attempt for attempt in waiting if attempt[0] is not step]):
                return

    def mark_alone(self, step, page):
        """Marks a value with nothing typed before it. Returns the mark and an example."""
        mark = Marker(self.sheet).mark(step, page.texts[step.id])
        return mark, self.example(step, page, mark)

    def example(self, step, page, mark, earlier=()):
        causes = "".join(f"; {each.mistake} at {each.steps}{' (sure)' * each.sure}" for each in mark.causes)
        outcome = f"{mark.verdict} (exact {self.exact[step.id]:.7g}){causes}"
        return Example(self.source, [*earlier, f"{step.id}={page.texts[step.id]}"], page, outcome)
