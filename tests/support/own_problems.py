"""Problems of the learner's own, put on the shelf or read back from it."""

from random import Random

from tests.support.networks import random_layers
from tutor.problems.files import from_keys, read_file, to_toml

EVERY_SIZE = [(44, 20), (46, 24), (80, 24), (160, 45), (200, 50)]
SHEET_3 = {  # 27 steps; z(h₁) = −0.5, y = 2, and the weight from h₂ to y becomes 0.2
    "kind": "network",
    "title": "Sheet 3",
    "x": [1, 2],
    "layers": [
        {"activation": "relu", "weights": [[1, -1], [2, 1]], "bias": [0.5, -1]},
        {"activation": "linear", "weights": [[2, 0.5]], "bias": [0.5]},
    ],
    "loss": "half-squared",
    "target": 1,
    "eta": 0.1,
}


def network(sizes, **keys):
    """With random weights, trained for one step."""
    layers = random_layers(Random(1), sizes, ["relu"] * (len(sizes) - 2) + ["linear"])
    givens = {"kind": "network", "x": list(range(-4, sizes[0] - 4)), "layers": layers, "loss": "squared"}
    return givens | {"target": [1] * sizes[-1], "eta": 0.01} | keys


def shelve(home, keys=SHEET_3, name="mine"):
    path = home / "problems" / f"{name}.toml"
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(to_toml(from_keys(keys)), encoding="utf-8")
    return path


def saved(home):
    return {path.name: read_file(path) for path in home.glob("problems/*")}


def row_in_hand(student):
    """The first line that has a pointer, as running text, without a frame or a scrollbar."""
    assert "▸" in student.sees, student.sees
    return " ".join(student.sees.partition("▸")[2].splitlines()[0].partition("│")[0].strip(" ▁▂▃▄▅▆▇").split())
