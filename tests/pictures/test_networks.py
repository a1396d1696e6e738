"""A network's picture, read as a learner reads it: by following the wires."""

import re
import unicodedata
from itertools import count, pairwise

import pytest

from tests.pictures.boards import NUMBER, PHONE, USUAL, WIDE, at_step, own, played, problem_of, rows_of
from tutor.ui.widgets.board import Board, givens_board, sketch_board

STEPS = {"UP": (0, -1), "DOWN": (0, 1), "LEFT": (-1, 0), "RIGHT": (1, 0)}
SUBSCRIPTS = "₁₂₃₄"


def network(sizes, **keys):
    """Every weight is different: they count up from 11."""
    numbers = count(11)
    weights = [[[next(numbers) for _ in range(senders)] for _ in range(units)] for senders, units in pairwise(sizes)]
    layers = [{"weights": each, "activation": "linear"} for each in weights]
    return own(kind="network", x=list(range(1, sizes[0] + 1)), layers=layers, **keys), weights


def arms(character):
    """A line with four arms would not tell a junction from a crossing, so a junction must be a dot."""
    assert character not in "┼╋"
    if character == "●":
        return set(STEPS.values())
    name = unicodedata.name(character).replace("VERTICAL", "UP DOWN").replace("HORIZONTAL", "LEFT RIGHT")
    return {STEPS[word] for word in name.split() if word in STEPS} if name.startswith("BOX") else set()


def names_reached(rows, x, y, heading):
    """Follows a wire into all its branches, going straight over any line that it does not join."""
    names, seen, ahead = set(), set(), [(x, y, heading)]
    while ahead:
        x, y, (dx, dy) = place = ahead.pop()
        if place in seen or not (0 <= y < len(rows) and 0 <= x < len(rows[y])):
            continue
        seen.add(place)
        here = arms(rows[y][x])
        if here and (inside := re.match(r".  ([hy][₁-₄]?)  ", rows[y][x:])):  # the name in an empty box
            names.add(inside[1])
        if (-dx, -dy) in here:
            ahead += [(x + ax, y + ay, (ax, ay)) for ax, ay in here - {(-dx, -dy)}]
        elif here:
            ahead.append((x + dx, y + dy, (dx, dy)))
        elif dx:
            beside = re.match(r" ([xhy][₁-₄]?)", rows[y][x:]) or re.search(r"([xhy][₁-₄]?)( = \d)? $", rows[y][: x + 1])
            names |= {beside[1]} if beside else set()
    return names


@pytest.mark.parametrize(
    ("sizes", "size"),
    [([2, 2, 1], (76, 10)), ([2, 2, 2], USUAL), ([3, 2, 1], (66, 14)), ([3, 3, 2], WIDE), ([4, 4, 3], (120, 36))],
)
@pytest.mark.parametrize("printed", [False, True])
def test_each_weight_is_on_the_wire_from_its_sender_to_its_receiver(sizes, size, printed):
    problem, weights = network(sizes)
    sheet = problem.sheet
    lines = givens_board(sheet, sheet.asked, "", *size) if printed else Board().draw(at_step(problem, "z.1.1"), *size)
    rows = [line.plain for line in lines]
    names = [
        [letter + SUBSCRIPTS[at] * (units > 1) for at in range(units)]
        for letter, units in zip("xhy", sizes, strict=True)
    ]
    for layer, (senders, receivers) in zip(weights, pairwise(names), strict=True):
        for row, receiver in zip(layer, receivers, strict=True):
            for weight, sender in zip(row, senders, strict=True):
                [(x, y)] = [(text.index(f" {weight} "), y) for y, text in enumerate(rows) if f" {weight} " in text]
                assert names_reached(rows, x - 1, y, STEPS["LEFT"]) == {sender}, "\n".join(rows)
                assert names_reached(rows, x + 4, y, STEPS["RIGHT"]) == {receiver}, "\n".join(rows)


def test_only_the_wires_in_play_are_heavy():
    problem, _ = network([2, 2, 1])
    text = "\n".join(rows_of(at_step(problem, "z.1.2"), USUAL))
    assert re.findall(r"━ (\d\d) ━", text) == ["13", "14"]


def test_a_gradient_and_then_the_new_value_lie_under_their_weight():
    problem, _ = network([2, 1], target=[30], loss="half-squared", eta=0.1)

    def under_the_second_weight(step):
        rows = rows_of(at_step(problem, step), WIDE)
        [(x, y)] = [(row.index(" 12 "), y) for y, row in enumerate(rows) if " 12 " in row]
        return rows[y + 1][x : x + 10].split()

    # y = 11·1 + 12·2 = 35, so the gradient is (35 − 30)·2 and the new weight is 12 − 0.1·10.
    assert under_the_second_weight("w.1.1.1") == ["∂w", "10"]
    assert under_the_second_weight(None) == ["new", "11"]


def test_on_a_phone_a_network_narrows_to_the_unit_in_play():
    problem, _ = network([2, 3, 1])
    picture = "\n".join(rows_of(at_step(problem, "z.1.2"), PHONE)[:-1])
    assert NUMBER.findall(picture) == ["1", "13", "2", "14"]
    assert "h₂" in picture


def test_a_weight_that_is_not_filled_in_yet_is_a_blank_on_its_wire():
    problem, _ = network([2, 1])
    blanks = {id for id, text in problem.sheet.givens.items() if text == "12"}
    text = "\n".join(line.plain for line in sketch_board(problem.sheet, blanks, *USUAL))
    assert re.findall(r"─ (\d\d|□) ─", text) == ["11", "□"]


def listed(drill, size=(42, 9)):
    return [" ".join(row.split()) for row in rows_of(drill, size) if row.strip() and "──" not in row]


def test_a_narrow_network_is_formulas_with_what_is_asked_under_its_full_name():
    assert listed(next(played(problem_of("backprop.hidden", 559943), "answer"))) == [
        "x₁ = 3 x₂ = −1",
        "h₁ = sigmoid(−0.5·x₁ + 0.5·x₂ + 2)",
        "δ(h₁) = ? new w(x₂→h₁) = ?",
        "h₂ = sigmoid(−1·x₁ + 1·x₂ + 4)",
        "δ(h₂) = ?",
        "y = 2·h₁ + (−0.5)·h₂ + (−0.5)",
    ]


def test_lettered_weights_have_their_values_under_the_formula():
    rows = listed(next(played(problem_of("backprop.output", 867321), "answer")))
    assert rows[1:3] == ["h₁ = ReLU(a·x₁ + b·x₂)", "a = −2 b = 3 ∂y/∂a = ?"]


def test_a_formula_shows_where_a_term_is_left_out():
    assert "h = ReLU(2·x + …)" in listed(at_step(problem_of("backprop.chain", 2)), PHONE)


def test_a_softmax_is_not_written_as_a_function_of_one_unit():
    problem = own(kind="network", x=[1, 2], layers=[{"weights": [[1, 2], [3, 4], [5, 6]], "activation": "softmax"}])
    rows = [line.plain.strip() for line in givens_board(problem.sheet, problem.sheet.asked, "", *PHONE)]
    assert rows[3:5] == ["z(y₃) = 5·x₁ + 6·x₂", "y = softmax(z)"]


@pytest.mark.parametrize("width", range(40, 50))
def test_the_titles_of_layers_stay_apart(width):
    layers = [{"weights": [[1]], "bias": [1], "activation": name} for name in ("sigmoid", "linear")]
    for drill in played(own(kind="network", x=[1], layers=layers), "layers"):
        assert not re.search("sigmoid ?output", "\n".join(rows_of(drill, (width, 12))))
