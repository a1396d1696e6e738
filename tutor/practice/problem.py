"""A problem to work, from a skill, a topic or a file."""

from pathlib import Path
from random import Random
from typing import NamedTuple
from zlib import crc32

import msgspec

from tutor import texts
from tutor.engine.worksheet import Worksheet
from tutor.errors import InputError, printable, quoted, suggestion
from tutor.problems import files
from tutor.problems.givens import Givens
from tutor.topics import SKILLS, TOPICS

OWN = "own"  # stands in for the skill of a problem that came from a file


class Problem(NamedTuple):
    skill: str
    title: str
    givens: Givens
    sheet: Worksheet
    seed: int | None = None

    @property
    def key(self) -> str:
        """Names the problem's saved drill, by what it is and not by how it was reached."""
        return f"{self.skill}-{crc32(msgspec.json.encode(self.givens)):08x}"


def trail(skill: str, title: str) -> list[str]:
    """Where a problem sits, from its topic down."""
    return [texts.topic(SKILLS[skill].topic).title if skill in SKILLS else "Your problem", title]


def source_named(what: str) -> str | None:
    """The topic or skill that is meant, if it is one."""
    name = what.strip().lower()
    return name if name in SKILLS or name in TOPICS else None


def fresh_seed(rng: Random) -> int:
    return rng.randrange(1, 1_000_000)


def draw(source: str, seed: int) -> Problem:
    skill = SKILLS.get(source) or Random(seed).choice(TOPICS[source])
    return Problem(skill.id, skill.text.title, *skill.draw(seed), seed)


def load(what: str) -> Problem:
    path = Path(what)
    try:
        givens = files.read_file(path)
        return Problem(OWN, printable(givens.title or path.stem), givens, givens.build())
    except InputError as error:
        if (
            path.suffix.lower() == ".toml"
            or path.name != what
            or not isinstance(error, files.NoSuchFileError)
        ):
            raise InputError(f"{printable(what)}: {error}") from None
        hint = suggestion(what.lower(), [*TOPICS, *SKILLS]) or " `nn-tutor topics` lists them."
        raise InputError(f"{quoted(what)} is not a topic, a skill or a file.{hint}") from None
