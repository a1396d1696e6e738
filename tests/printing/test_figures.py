"""Figures of every size hold all their numbers, with nothing cut off or hidden."""

import json
from itertools import pairwise
from math import dist
from random import Random

import pytest

from tests.support.graphs import LARGE
from tests.support.pdfs import Pdf, squashed
from tests.support.sheets import SKILLS
from tutor.printing.document import Disc, Document, Figures, Item, Label, Part, Picture
from tutor.printing.figures.sizes import PAGE_WIDTH
from tutor.printing.questions import question_blocks
from tutor.printing.typesetting import typeset
from tutor.problems.files import from_keys, to_toml


def network(*sizes, activation="tanh"):
    """No two of its numbers are the same."""
    values = iter(Random(0).sample([each / 1000 for each in range(-999, 1000) if each % 10], 1500))

    def some(count):
        return [next(values) for _ in range(count)]

    layers = [
        {"weights": [some(senders) for _ in range(units)], "bias": some(units), "activation": activation}
        for senders, units in pairwise(sizes)
    ]
    return {"kind": "network", "x": some(sizes[0]), "layers": layers}


def pictures(sheet):
    parts = (part for block in question_blocks(sheet) if isinstance(block, Figures) for part in block.parts)
    return [part for part in parts if isinstance(part, Picture)]


LARGE_PROBLEMS = {
    "3-4-2": network(3, 4, 2),
    "wide": network(20, 18, 3),
    "deep": network(*[2] * 9),
    "very deep": network(*[1] * 40),
    "many classes": network(1, 14, activation="softmax"),
    "a batch": network(14, 2) | {"x": [[row + column / 100 for column in range(1, 15)] for row in range(18)]},
    "many layers": {"kind": "count", "sizes": [784, 512, 256, 128, 64, 32, 16, 8, 4, 2]},
    "long names": {
        "kind": "graph",
        "values": {"the_first_long_name": 1.25, "another_long_name": -2.75},
        "equations": ["their_product = the_first_long_name*another_long_name", "f = sqrt(their_product^2 + 1)"],
    },
} | {f"{shape} {size}": make(size) for shape, make in LARGE.items() for size in (25, 70)}


@pytest.mark.parametrize("name", LARGE_PROBLEMS)
def test_a_large_problem_has_every_given_on_its_pages(printed, tmp_path, name):
    givens = from_keys(json.loads(json.dumps(LARGE_PROBLEMS[name])))
    (tmp_path / "large.toml").write_text(to_toml(givens))
    pdf, sheet = printed("large.toml"), givens.build()
    assert list(pdf.faults()) == []
    assert [text for text in sheet.givens.values() if squashed(text) not in squashed(pdf.questions)] == []
    assert all(picture.width <= PAGE_WIDTH and picture.height < 650 for picture in pictures(sheet))


@pytest.mark.parametrize("sizes", [(2, 2, 1), (3, 2, 2), (2, 3, 1), (3, 3), (6, 1)])
def test_each_weight_lies_on_the_edge_between_its_own_two_units(sizes):
    keys = network(*sizes)
    (picture,) = pictures(from_keys(keys).build())
    circles = sorted(mark.at for mark in picture.marks if isinstance(mark, Disc))
    columns = [[at for at in circles if at[0] == x] for x in sorted({x for x, _ in circles})]
    labels = [mark for mark in picture.marks if isinstance(mark, Label) and mark.covers]

    def value(label):
        (piece,) = label.words
        return float(piece if isinstance(piece, str) else f"-{piece.nodes[1]}")

    places = {value(label): label.at for label in labels}
    for layer, (senders, receivers) in zip(keys["layers"], pairwise(columns), strict=True):
        for row, end in zip(layer["weights"], receivers, strict=True):
            for weight, start in zip(row, senders, strict=True):
                assert dist(start, places[weight]) + dist(places[weight], end) == pytest.approx(dist(start, end))


def test_the_networks_that_skills_draw_have_their_weights_on_their_edges():
    for id in ("forward.relu", "forward.sigmoid", "softmax.network", "backprop.hidden", "backprop.output"):
        for seed in range(6):
            (picture,) = pictures(SKILLS[id].draw(seed)[1])
            assert any(isinstance(mark, Label) and mark.covers for mark in picture.marks), (id, seed)


def test_the_paths_that_would_give_a_descent_away_are_only_in_the_key(printed):
    pdf = printed("optimisers.valley", "--count", 1, "--seed", 3)
    assert ("8 steps" in pdf.key, "8 steps" in pdf.questions) == (True, False)


def test_the_search_for_faults_finds_them():
    labels = [Label((20, 5), ("one",)), Label((22, 7), ("two",)), Label((PAGE_WIDTH + 30, 5), ("out",))]
    item = Item("1", "Crowded", [Figures([Picture(PAGE_WIDTH, 20, labels)])])
    faults = " ".join(Pdf(typeset(Document("", [Part("", "", [item])], ""))).faults())
    assert "lies over" in faults and "outside the margins" in faults
