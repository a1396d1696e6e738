"""Short ways to get a worksheet and mark values on it."""

from pathlib import Path

from tutor import topics
from tutor.engine.marking import Marker
from tutor.problems.files import from_keys, read_file

SKILLS = {id: topics.load(id) for id in topics.skill_ids()}
WORKED_SKILLS = [skill for skill in SKILLS if not skill.endswith("concepts")]
CASES = Path(__file__).parents[1] / "cases"


def case(name):
    return read_file(CASES / f"{name}.toml").build()


def layer(weights, activation, bias=None):
    return {"weights": weights, "activation": activation} | ({} if bias is None else {"bias": bias})


def network(x, *layers, **keys):
    return from_keys({"kind": "network", "x": x, "layers": list(layers), **keys}).build()


def last_mark(sheet, *pairs):
    """Enters ID=VALUE pairs in turn."""
    marker = Marker(sheet)
    for pair in pairs:
        id, _, typed = pair.partition("=")
        mark = marker.enter(sheet.find(id), typed)
    return mark
