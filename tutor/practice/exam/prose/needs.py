"""What an exam question depends on, and sentences that are said only if it depends on them."""

import re
from collections.abc import Iterator, Sequence
from fnmatch import fnmatchcase
from functools import singledispatch

from tutor.engine.worksheet import Step, Worksheet
from tutor.problems.givens import Givens, id_parts
from tutor.words import listed

Sentences = Iterator[str]  # an empty one is left out
_PLACEHOLDER = re.compile(r"\{(.+?)\}")


class Needs:
    """The values that a question depends on. Ids are named by patterns, in which * stands for anything.

    It goes by the formulas and not by their values. So an inactive ReLU's weights are needed like any others.
    """

    def __init__(self, sheet: Worksheet, asked: Sequence[Step]) -> None:
        self.sheet, self.asked = sheet, asked
        steps = sheet.behind(asked, on_paper=True)
        self.ids = {id for step in steps for id in (step.id, *step.formula.needs, *step.also_needs)}
        self.stated: set[str] = set()  # the givens that the words have spelt out so far
        self.has_figure = True  # until the words have said all that it shows

    def __call__(self, *patterns: str) -> bool:
        return any(fnmatchcase(id, pattern) for pattern in patterns for id in self.ids)

    def asks(self, *patterns: str) -> list[Step]:
        return [step for step in self.asked if any(fnmatchcase(step.id, pattern) for pattern in patterns)]

    def givens(self, pattern: str = "*") -> list[str]:
        """Returns the ids of the matching givens that are needed, in the order of the sheet."""
        return [id for id in self._matching(pattern) if id in self.ids]

    def say(self, sentence: str) -> str:
        """Fills in "η = {eta#}" or the vector "w = {w.*#}". It gives nothing if it names only unneeded givens."""
        patterns = _PLACEHOLDER.findall(sentence)
        if patterns and not self(*patterns):
            return ""
        return _PLACEHOLDER.sub(lambda match: self._written(match[1]), sentence)

    def equations(self, pattern: str) -> list[str]:
        """Returns an equation, such as "t₁ = 0.5", for each matching given that is needed."""
        return [f"{self.sheet.symbols[id]} = {self._written(id)}" for id in self.givens(pattern)]

    def told(self, pattern: str) -> None:
        """Notes givens that are told in other words, as "the true class is class 2" tells the targets."""
        self.stated.update(self._matching(pattern))

    def also(self, pattern: str) -> None:
        """Adds givens that choose a formula and are not in it, as a label chooses the term of a cross-entropy."""
        self.ids.update(self._matching(pattern))

    def _matching(self, pattern: str) -> list[str]:
        return [id for id in self.sheet.givens if fnmatchcase(id, pattern)]

    def _written(self, pattern: str) -> str:
        ids = self._matching(pattern)
        self.stated.update(ids)
        values = ", ".join(self.sheet.givens[id] for id in ids)
        return f"({values})" if len(ids) > 1 else values


def has_other_keys(givens: Givens, worded: Sequence[str]) -> bool:
    """Whether the problem sets a key that is not `worded`, so that its kind's stem would leave out a convention."""
    return bool(givens.changed(*(key for key in givens.__struct_fields__ if key not in worded)))


@singledispatch
def prose(givens: Givens, needs: Needs) -> Sentences:
    """The stem for a kind of problem. A kind with no prose of its own gets its drill's words, less what is idle."""
    return from_the_drill(needs)


def from_the_drill(needs: Needs) -> Sentences:
    """Yields the drill's sentences, except those that give only unneeded values or define a δ that is not asked for."""
    sheet = needs.sheet
    needed = {f"{sheet.symbols[id]} = {sheet.givens[id]}" for id in needs.givens()}
    every = sorted((f"{sheet.symbols[id]} = {text}" for id, text in sheet.givens.items()), key=len, reverse=True)
    equation = rf"(?<!\w)(?:{'|'.join(map(re.escape, every)) or '(?!)'})(?!\.?\d)"
    needs.stated |= sheet.stated

    def only_the_needed(run: re.Match[str]) -> str:
        kept = [each for each in re.findall(equation, run[0]) if each in needed]
        return listed(kept) if kept else run[0]

    setting = sheet.setting
    for phrase, in_an_exam in sheet.parts.rewordings.items():
        setting = setting.replace(phrase, in_an_exam, 1)
    has_an_idle_delta = bool(sheet.parts.delta) and not has_a_delta(needs.asked)
    for sentence in re.split(r"(?<=\.) (?=[A-Z])", setting):
        quoted = set(re.findall(equation, sentence))
        needs.stated |= {id for id in needs.givens() if f"{sheet.symbols[id]} = {sheet.givens[id]}" in quoted}
        defines_an_idle_delta = has_an_idle_delta and sheet.parts.delta in sentence
        if quoted & needed or not (quoted or defines_an_idle_delta):
            yield _considering(re.sub(rf"{equation}(?:(?:, | and ){equation})+", only_the_needed, sentence))


def has_a_delta(steps: Sequence[Step]) -> bool:
    return any(id_parts(step.id).name == "delta" for step in steps)


def _considering(sentence: str) -> str:
    """Turns "A unit has" into "Consider a unit that has", for any skill. Other phrases use `SettingParts.reword`."""
    return re.sub(r"^(?:A|One) (\w+) has ", r"Consider a \1 that has ", sentence)
