"""Finds the problem that a code was printed beside."""

from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import msgspec

from tutor import topics
from tutor.errors import InputError
from tutor.practice import fixed_sets
from tutor.practice import problem as problems
from tutor.practice.codes import recipes, spelling
from tutor.practice.codes.making import fingerprint, paper_fingerprint, paper_name
from tutor.practice.codes.recipes import FINGERPRINTS, LONG_FINGERPRINTS, Drawn, FromFile, FromSet, OnPaper
from tutor.practice.exam.setter import Plan, fixed_plan, set_paper
from tutor.practice.own.shelved import givens_at, own_paths
from tutor.practice.problem import Problem
from tutor.problems.files import to_keys
from tutor.store import files
from tutor.store.drills import Posed
from tutor.store.folder import Store
from tutor.store.papers import Paper

_PRINTED = "printed"  # the folder that keeps a copy of each problem that was printed from a file
_NOTHING_MARKED = "So it can't be marked here. The key that was printed with it still holds."


class Found(NamedTuple):
    what: Problem | FromSet | Paper  # a paper is at the code's question
    is_from_this_release: bool


def find(typed: str, store: Store) -> Found:
    """Raises InputError unless it finds the very problem that was printed."""
    code = spelling.read(typed)
    recipe = what = None
    with suppress(LookupError, InputError):  # a recipe that this release can't follow
        recipe, wanted = recipes.unpack(code.number)
        what = _made_again(recipe, wanted, store)
    if what is not None:
        return Found(what, code.is_from_this_release)
    if isinstance(recipe, FromFile):
        other_release = "" if code.is_from_this_release else " The code was printed by another version of nn-tutor."
        raise InputError(
            f"That code is for a problem from a file, and no copy here matches it.{other_release} "
            "Ask for the file, and open it with nn-tutor drill FILE."
        )
    if code.is_from_this_release:
        raise InputError(
            "No problem here has that code. Check it against the page. If you typed it correctly, it was printed by "
            f"another version of nn-tutor. {_NOTHING_MARKED}"
        )
    raise InputError(f"That code is from another version of nn-tutor, which set other problems. {_NOTHING_MARKED}")


def problem_with(typed: str, store: Store) -> Problem:
    """Returns the problem that has this code, for the commands that take one problem. Raises InputError."""
    match what := find(typed, store).what:
        case FromSet():
            return fixed_sets.load(what.name).questions[what.at].problem()
        case Paper():
            raise InputError("that code is from a mock paper, which is marked whole. Open it with nn-tutor drill CODE.")
    return what


def keep_a_copy(problem: Problem, store: Store) -> None:
    """Stores the problem, so that its code still opens it after its file is moved or edited. Raises OSError."""
    files.make_folder(store.folder / _PRINTED)
    posed = Posed(problem.key, problem.skill, to_keys(problem.givens), problem.title)
    files.replace(_copy_in(store.folder, fingerprint(problem) % LONG_FINGERPRINTS), msgspec.json.encode(posed))


def _copy_in(folder: Path, wanted: int) -> Path:
    return folder / _PRINTED / f"{wanted:011x}.json"


def _made_again(recipe: recipes.Recipe, wanted: int, store: Store) -> Problem | FromSet | Paper | None:
    match recipe:
        case Drawn():
            skills = (skill for skill in topics.skill_ids() if recipes.skill_mark(skill) == recipe.skill_mark)
            drawn = (problems.draw(skill, recipe.seed) for skill in skills)
            return next((each for each in drawn if fingerprint(each) % FINGERPRINTS == wanted), None)
        case FromFile():
            known = _known_files(store, wanted)
            return next((each for each in known if fingerprint(each) % LONG_FINGERPRINTS == wanted), None)
        case FromSet():
            problem = fixed_sets.load(recipe.name).questions[recipe.at].problem()
            return recipe if fingerprint(problem) % FINGERPRINTS == wanted else None
        case OnPaper():
            return _paper(recipe, wanted, store)


def _known_files(store: Store, wanted: int) -> Iterator[Problem]:
    """Yields the copy made at printing, by this learner or the teacher who hosts them, and then all of My problems."""
    for folder in filter(None, [store.folder, store.host_folder]):
        with suppress(OSError, InputError, msgspec.DecodeError):
            posed = msgspec.json.decode(_copy_in(folder, wanted).read_bytes(), type=Posed)
            yield problems.restore(posed.skill, posed.title, posed.givens)
    for path in own_paths(store):
        with suppress(InputError):
            yield problems.own(givens_at(store, path), path.stem)


def _paper(recipe: OnPaper, wanted: int, store: Store) -> Paper | None:
    plan = fixed_plan(recipe.fixed) if recipe.fixed else Plan(questions=recipe.questions, sources=recipe.sources)
    paper = set_paper(plan, recipe.seed, store.now())
    if paper_fingerprint(paper.questions) % FINGERPRINTS != wanted or recipe.at >= len(paper.questions):
        return None
    paper.at = recipe.at
    if not recipe.fixed:
        paper.title = paper_name(paper.questions)
    return paper
