"""The keys of a network problem, and which of them go unused."""

from collections.abc import Collection, Iterator
from typing import Annotated, Literal, Self

from msgspec import Meta
from msgspec.structs import replace

from tutor.errors import InputError
from tutor.problems import losses
from tutor.problems.activations import Activation
from tutor.problems.givens import Num, Unused, choose, number, samples_of
from tutor.problems.key_names import WEIGHTS_BY
from tutor.problems.layers import Layer, function_of, unused_leaks, with_biases
from tutor.problems.optimisers import Optimised
from tutor.problems.thresholds import bias_steps

_BATCHES = {"mean": ("average", "full"), "sum": (), "each": ("stochastic", "online", "sgd")}


class NetworkKeys(Optimised):
    x: list[Num | list[Num]] | Num
    layers: list[Layer]
    target: list[Num | list[Num]] | Num | None = None
    loss: str | None = None
    eta: Num | None = None
    batch: str | int = "mean"
    epochs: Annotated[int, Meta(ge=1)] = 1
    train_bias: bool = True
    l2: Num = 0
    l2_half: bool = True
    leak: Num | None = None
    relu_at_zero: Literal[0, 1] = 0
    delta_sign: Literal[1, -1] = 1
    factors: bool = False  # ask for ∂L/∂y and ∂y/∂z before the output's δ
    letters: bool = False  # name the weights a, b, c, …
    matrices: bool = False  # draw a forward pass as matrices
    twins: bool = False  # fill in a value that repeats another of its layer
    weights_by: str = "row"  # what each unit has in its layer's weights
    input_gradient: bool = False
    loss_after: bool = False  # one more forward pass, and its loss, after the last update

    def having(self, steps: Collection[str]) -> Self:
        """Returns the problem with each threshold θ as the bias −θ, if any of these steps belongs to such a bias."""
        with_thresholds = {str(number) for number, layer in enumerate(self.layers, 1) if layer.threshold is not None}
        named = {id.split(".")[1] for id in bias_steps(steps) if "." in id}
        return replace(self, layers=with_biases(self.layers)) if with_thresholds & named else self

    def unused(self) -> Iterator[Unused]:
        yield from unused_leaks(self.layers, self.leak)
        yield from self.unused_by_the_optimiser(has_updates=self.eta is not None)
        if self.loss is None:
            yield from self._unused_in_a_forward_pass()
        else:
            yield from self._unused_with_a_loss(choose(self.loss, losses.SYNONYMS, "loss"))

    def _unused_in_a_forward_pass(self) -> Iterator[Unused]:
        keys = self.changed("target", "eta", "epochs", "train_bias", "l2_half", "relu_at_zero", "delta_sign", "factors")
        keys += self.changed("input_gradient", "loss_after")
        if number(self.l2, "l2"):
            keys.append("l2")
        if self._has_a_batch_rule:
            keys.append("batch")
        for key in keys:
            remedy = f'Add a loss, such as loss = "half-squared", or remove {key} for a forward pass only.'
            # These two show that training was meant, so a forward pass would be the wrong problem.
            yield Unused(key, "there is no loss", remedy, refused=key in ("target", "eta"))

    def _unused_with_a_loss(self, loss: str) -> Iterator[Unused]:
        functions = [function_of(layer, number) for number, layer in enumerate(self.layers, 1)]
        if loss == "output" and self.target is not None:
            reason = 'loss = "output" differentiates the output itself'
            yield Unused("target", reason, "Choose another loss, or remove target.")
        if self.epochs > 1 and self.eta is None:
            yield Unused("epochs", "there is no learning rate eta", "Give a learning rate, or leave epochs out.")
        if self.loss_after and self.eta is None:
            yield Unused("loss_after", "there is no learning rate eta", "Give a learning rate, or leave it out.")
        if self._has_a_batch_rule and len(samples_of(self.x)) == 1:
            yield Unused("batch", "there is only one sample", "Give more samples, or leave batch out.")
        if not self.l2_half and not number(self.l2, "l2"):
            yield Unused("l2_half", "there is no penalty l2", "Give a λ above 0, or leave it out.")
        if self.relu_at_zero and not any(Activation(name).kinked for name in functions):
            yield Unused("relu_at_zero", "no layer is a ReLU", "Leave it at 0.")
        if not self.train_bias and all(layer.bias is None and layer.threshold is None for layer in self.layers):
            yield Unused("train_bias", "no layer has biases", "Give the biases, or keep the default here.")
        if self.factors and (loss == "output" or functions[-1:] in (["linear"], ["softmax"])):
            yield Unused("factors", "this output's δ is found in one step", "Remove it.")
        if self.matrices:
            yield Unused("matrices", "only a forward pass is drawn as matrices", "Remove it, or remove loss.")

    @property
    def _has_a_batch_rule(self) -> bool:
        """Whether `batch` is anything but the default, under any of its names."""
        return str(self.batch).lower() not in ("mean", *_BATCHES["mean"])

    @property
    def by_column(self) -> bool:
        return choose(self.weights_by, WEIGHTS_BY, "weights_by") == "column"

    def batching(self, samples: int) -> tuple[int, bool]:
        """Returns the size of a batch, and whether it is averaged."""
        batch = str(self.batch)
        if batch.isdecimal() and len(batch) < 10 and int(batch):
            return min(int(batch), samples), True
        try:
            name = choose(batch, _BATCHES, "batch")
        except InputError as error:
            raise InputError(str(error).replace(", not", " or a size of 1 or more, not", 1)) from None
        size = 1 if name == "each" else samples
        return size, name != "sum"
