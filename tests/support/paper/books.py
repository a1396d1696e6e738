"""Backpropagation as books write it: a chain with raised layer numbers, and one layer in matrices."""

from tests.support.paper.activations import slope
from tests.support.paper.network import network


def as_a_network(keys):
    parts = zip(keys["weights"], keys["biases"], keys["activations"], strict=True)
    layers = [{"weights": [[w]], "bias": [b], "activation": name} for w, b, name in parts]
    return {"kind": keys["kind"], "x": [keys["x"]], "layers": layers, "target": keys["target"], "loss": keys["loss"]}


def notation(page, keys):
    network(page, as_a_network(keys))


def matrices(page, keys):
    name, known, received = keys["activation"], keys["known"], keys["received"]
    units = range(len(known))
    back = [page.start(f"da.{j + 1}").write(sent_back(page, keys["weights"], keys["deltas"], j)) for j in units]
    slopes = [page.start(f"slope.{j + 1}").write(slope_of(page, name, page.read(known, j))) for j in units]
    deltas = []
    for j in units:
        page.start(f"delta.{j + 1}")
        dropped = page.errs("dead-unit-passes", known[j] < 0) if name == "relu" else page.errs("slope-dropped")
        deltas.append(page.write(back[j] if dropped else page.times(page.read(back, j), page.read(slopes, j))))
    for j in units:
        for i in range(len(received)):
            page.start(f"dw.{j + 1}.{i + 1}")
            swapped = page.errs("outer-product-reversed", len(received) == len(known) and i != j)
            row, column = (i, j) if swapped else (j, i)
            value = 1 if page.errs("input-dropped") else page.read(received, column)
            page.write(page.times(page.read(deltas, row), value))


def sent_back(page, rows, deltas, j):
    transposed = page.errs("weights-transposed", len(rows) == len(rows[0]))
    paths = page.products(rows[j] if transposed else [page.read(row, j) for row in rows], deltas)
    return page.add(*(paths[:1] if page.errs("path-missed") else paths))


def slope_of(page, name, known):
    """A ReLU's z is known, and a smooth unit's output."""
    return slope(page, name, known, max(known, 0)) if name == "relu" else slope(page, name, None, known)
