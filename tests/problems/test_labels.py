"""The names and places that values are shown under."""

import math

import pytest

from tests.support.sheets import case, layer, network
from tutor.problems.files import from_keys
from tutor.topics.activations.identities import Identities
from tutor.topics.descent.decay import Decay
from tutor.topics.separability.points import Points


def problem(kind, **keys):
    return from_keys({"kind": kind, **keys}).build()


def test_a_product_on_the_way_is_not_named_as_the_whole():
    sheet = problem("collapse", layers=[layer([[weight]], "linear") for weight in (2, 3, 5)])
    assert {step.symbol: sheet.value(step) for step in sheet.covered} == {"W₂₁(1,1)": 6, "W(1,1)": 30}


def test_lettered_weights_start_at_a():
    sheet = network([1, 2], layer([[3, 4]], "relu"), layer([[5]], "linear"), letters=True)
    assert [sheet.symbols[f"w.{at}@0"] for at in ("1.1.1", "1.1.2", "2.1.1")] == ["a", "b", "c"]


@pytest.mark.parametrize(("depth", "titles"), [(2, ["hidden", "output"]), (3, ["hidden 1", "hidden 2", "output"])])
def test_hidden_layers_are_numbered_only_where_there_are_several(depth, titles):
    figure = network([1], *[layer([[1]], "relu")] * depth).figure(0)
    assert [each.title for each in figure.layers] == [f"{title} · ReLU" for title in titles]


def test_the_last_layer_counted_is_the_output():
    assert [layer.title for layer in case("count-4-5-3").figure(0).layers] == ["input", "hidden", "output"]


def test_each_value_of_a_decayed_weight_stands_under_its_heading():
    sheet = Decay([2, -1, 3], [4, 1, 1], 0.1, 0.5, True).build()
    table = sheet.figure(0).figures[1]
    cells = zip(table.headings[1:], table.rows[0][1:], strict=True)
    row = {heading: float(sheet.exact[ref.id]) for heading, ref in cells}
    assert row == {"value": 2, "gradient of L": 4, "of J": 5, "new": 1.5}


def test_a_set_of_points_is_plotted_in_its_two_classes():
    (plot,) = Points([([(0, 0), (0, 1)], [(2, 2)])]).build().figure(0).figures
    classes = {(point.across.value, point.up.value): point.positive.value > 0 for point in plot.points}
    assert classes == {(0, 0): True, (0, 1): True, (2, 2): False}


@pytest.mark.parametrize(("function", "output"), [("sigmoid", 0.8), ("tanh", -0.6)])
def test_each_point_of_an_identity_lies_on_its_curve(function, output):
    sheet, curves = (
        Identities(function, output).build(),
        {"sigmoid": lambda z: 1 / (1 + math.exp(-z)), "tanh": math.tanh},
    )
    for plot in sheet.figure(0).figures:
        for point in plot.points:
            z, a = (float(part.evaluate(sheet.exact.__getitem__)) for part in (point.across, point.up))
            assert a == pytest.approx(curves[plot.title](z))


@pytest.mark.parametrize(("epochs", "name"), [(1, "new w(x₁→y)"), (2, "new w(x₁→y) (update 1)")])
def test_the_first_of_several_updates_is_named_by_its_number(epochs, name):
    sheet = network([1, 2], layer([[1, 2]], "sigmoid"), loss="squared", target=1, eta=0.1, epochs=epochs)
    assert sheet.name(sheet.find("w.1.1.1")) == name
