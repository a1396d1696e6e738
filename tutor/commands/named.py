"""The problem that a command's WHAT names, where that is not a topic or a skill."""

import os

from tutor.practice import problem as problems
from tutor.practice.codes.spelling import looks_like_a_code
from tutor.practice.problem import Problem


def code_in(what: str) -> str | None:
    """Returns the text if it looks like a printed code, unless a file or folder has that name."""
    return what if looks_like_a_code(what) and not os.path.lexists(what) else None


def from_a_file_or_a_code(what: str) -> Problem:
    if not (code := code_in(what)):
        return problems.load(what)
    from tutor.practice.codes.finding import problem_with
    from tutor.store.folder import Store, default_folder

    return problem_with(code, Store(default_folder()))
