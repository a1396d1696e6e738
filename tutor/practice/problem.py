"""A problem to work, from a skill, a topic or a file.

Home needs the names that are here but no arithmetic, so the engine is imported only where it is used.
"""

import os
from collections.abc import Collection, Iterable
from pathlib import Path
from random import Random
from typing import TYPE_CHECKING, Any, NamedTuple

import msgspec

from tutor import texts, topics
from tutor.errors import InputError, printable, quoted, suggestion
from tutor.practice.skills import topic_id
from tutor.store.drills import Posed, SavedDrill
from tutor.store.shelf import fingerprint

if TYPE_CHECKING:
    from tutor.engine.worksheet import Worksheet
    from tutor.problems.givens import Givens

OWN = "own"  # stands in for the skill of a problem that came from a file


class Problem(NamedTuple):
    skill: str
    title: str
    givens: "Givens"
    sheet: "Worksheet"
    seed: int | None = None

    @property
    def key(self) -> str:
        """Names the problem's saved drill, by what it is and not by how it was reached."""
        return f"{self.skill}-{fingerprint(self.givens)}"

    def posed(self, source: str) -> Posed:
        from tutor.problems import files

        return Posed(self.key, self.skill, files.to_keys(self.givens), self.title, self.seed, source)

    def asking(self, ask: list[str]) -> "Problem":
        """Returns the problem with these steps as its final answer.

        With none, it has the usual ones and all its working.
        """
        givens = msgspec.structs.replace(self.givens, ask=ask)
        return self._replace(givens=givens, sheet=givens.build())

    def having(self, steps: Collection[str]) -> "Problem":
        """Returns the problem in the form that has these step ids, such as with a bias in place of a threshold."""
        givens = self.givens.having(steps)
        return self if givens is self.givens else self._replace(sheet=givens.build())

    @property
    def tags(self) -> set[str]:
        """The tags of the concept statements that it tests."""
        from tutor.engine.answers import Choice

        return {tag for step in self.sheet.asked if isinstance(step.answer, Choice) for tag in step.answer.tags}


def topic_of(skill: str) -> str | None:
    """Returns None for a problem from a file, and for a skill that this release does not have."""
    return topic_id(skill) if topics.is_skill(skill) else None


def trail(skill: str, title: str) -> list[str]:
    """Returns the titles of a problem's topic and of the problem itself, for a screen's header."""
    return [texts.topic(topic).title if (topic := topic_of(skill)) else "Your problem", title]


def source_named(what: str) -> str | None:
    """Returns the id of the topic or skill that was typed, or None if there is no such one."""
    name = what.strip().lower()
    return name if name and name[0] != "." and topics.skill_ids(name) else None


def fresh_seed(rng: Random) -> int:
    return rng.randrange(1, 1_000_000)


def draw(source: str, seed: int) -> Problem:
    id = Random(seed).choice(topics.skill_ids(source))
    return Problem(id, texts.skill(id).title, *topics.load(id).draw(seed), seed)


def restore(skill: str, title: str, keys: dict[str, Any], seed: int | None = None) -> Problem:
    from tutor.problems import files

    if topic_of(skill):
        topics.load(skill)  # its module may define the kind
    givens = files.restore(keys)
    return Problem(skill, title, givens, givens.build(), seed)


def first_of_a_skill(unfinished: Iterable[SavedDrill]) -> SavedDrill | None:
    """The drill that a review begins with. A problem of the learner's own may be long, so it is left to them."""
    return next((saved for saved in unfinished if topic_of(saved.posed.skill)), None)


def own(givens: "Givens", untitled: str = "Untitled") -> Problem:
    return Problem(OWN, printable(givens.title or untitled), givens, givens.build())


def load_all(what: str, other_names: Iterable[str] = ()) -> list[Problem]:
    """Reads a problem file, or all those of a folder. A teacher hears of a bad file at once, not part-way through."""
    from tutor.problems import files

    if not os.path.isdir(what):  # noqa: PTH112 (Path.is_dir raises on a name that is too long)
        return [load(what, other_names)]
    if not (paths := files.problem_files(Path(what))):
        raise InputError(f"{printable(what)}: this folder has no .toml files")
    return [load(str(path)) for path in paths]


def load(what: str, other_names: Iterable[str] = ()) -> Problem:
    """Reads a problem file. `other_names` are what else the command takes, in case one of them was mistyped."""
    from tutor.problems import files

    path = Path(what)
    try:
        return own(files.read_file(path), path.stem)
    except InputError as error:
        if path.suffix.lower() == ".toml" or path.name != what or not isinstance(error, files.NoSuchFileError):
            raise InputError(f"{printable(what)}: {error}") from None
        names = [*topics.TOPICS, *topics.skill_ids(), *other_names]
        hint = suggestion(what.lower(), names) or " `nn-tutor topics` lists them."
        raise InputError(f"{quoted(what)} is not a topic, a skill or a file.{hint}") from None
