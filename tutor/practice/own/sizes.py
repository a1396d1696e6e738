"""The sizes of a network's layers, as people type them: 2-2-1, 784 → 100 → 10 or [2, 2, 1]."""

import re

from tutor.engine.spelling import GROUPED, NARROW
from tutor.errors import InputError, quoted

_DASHES = "-–—−→>"
_TIMES = "x×"


def read_sizes(text: str) -> list[int]:
    text = " ".join(text.translate(NARROW).lower().split()).strip("[]() ")
    has_dashes = re.search(f"[{_DASHES}]", text)
    if has_dashes and (pair := re.search(rf"(\d{{1,7}}) ?[{_TIMES}] ?(\d{{1,7}})", text)):
        raise _two_readings(pair[0], str(int(pair[1]) * int(pair[2])), f"{pair[1]}-{pair[2]}")
    parts = [part.strip() for part in re.split(f"[{_DASHES}{_TIMES}]|, ", text) if part.strip()]
    if len(parts) == 1 and "," in text:
        parts = text.split()
    if len(parts) > 1:  # something else separates the sizes, so a comma may group digits
        parts = list(map(_without_grouping, parts))
    sizes = " ".join(parts).replace(",", " ").split()
    if any(re.fullmatch(r"0\d\d", size) for size in sizes):
        raise InputError("write each size with no comma or space inside it, such as 1000-10")
    if len(sizes) < 2 or not all(size.isdecimal() and len(size) < 8 and int(size) for size in sizes):
        raise InputError("expected two or more sizes, such as 2-2-1")
    return list(map(int, sizes))


def _without_grouping(part: str) -> str:
    if not GROUPED.fullmatch(part.replace(" ", ",")):
        return part
    groups = re.split("[, ]", part)
    if not any(group.startswith("0") for group in groups):  # 024 is no size by itself, but 500 is
        raise _two_readings(part, "".join(groups), "-".join(groups))
    return "".join(groups)


def _two_readings(typed: str, one: str, several: str) -> InputError:
    return InputError(f"{quoted(typed)} could mean one layer, {one}, or more, {several}. Type the one that you mean.")
