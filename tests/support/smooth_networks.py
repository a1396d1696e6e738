"""Random networks that stay clear of corners, so that finite differences can check every gradient."""

from tests.support.networks import HIDDEN, random_layers, random_target

SMOOTH = (*HIDDEN, "softmax")
PAIRINGS = [(output, loss) for output in SMOOTH for loss in ("half-squared", "squared", "absolute", "output")]
PAIRINGS += [(output, loss) for output in ("sigmoid", "softmax") for loss in ("binary-cross-entropy", "cross-entropy")]


def random_problem(rng, output, loss):
    hidden, samples = rng.choices(SMOOTH, k=rng.randint(0, 2)), rng.randint(1, 3)
    outputs = 1 if loss == "output" else rng.randint(1 + (output == "softmax" or loss == "cross-entropy"), 3)
    sizes = [rng.randint(1, 3) for _ in range(len(hidden) + 1)] + [outputs]
    layers = random_layers(rng, sizes, [*hidden, output], places=5)
    for each in layers:  # with no bias, an inactive layer would leave the next on its corner
        if "relu" in hidden:
            each.setdefault("bias", [0.1234] * len(each["weights"]))
    keys = {
        "kind": "network",
        "x": [[round(rng.uniform(-2, 2), 4) for _ in range(sizes[0])] for _ in range(samples)],
        "target": [
            [t + 0.013 * ("entropy" not in loss) for t in random_target(rng, loss, outputs)] for _ in range(samples)
        ],
        "layers": layers,
        "loss": loss,
        "batch": rng.choice(["mean", "sum", "each", 2]),
        "l2": rng.choice([0, 0.3]),
        "l2_half": rng.random() < 0.5,
        "train_bias": rng.random() < 0.7,
        "delta_sign": rng.choice([1, -1]),
        "factors": rng.random() < 0.3,
    }
    return keys | ({"eta": 0.03, "epochs": rng.randint(1, 2)} if rng.random() < 0.8 else {})
