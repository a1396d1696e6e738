"""What the parts of a network's working share: its conventions, and the steps of each pass."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from math import ceil
from typing import NamedTuple

from tutor.engine.formula import Formula, Ref
from tutor.engine.worksheet import Mistake, Step, Worksheet
from tutor.problems.givens import sample_tag, step_id
from tutor.problems.layers import Parameters
from tutor.problems.optimisers import Optimiser
from tutor.problems.updates import Penalty
from tutor.words import counted


class Sample(NamedTuple):
    number: int
    x: list[Ref]
    t: list[Ref]


@dataclass
class Pass:
    """One sample's trip through the network. Its lists hold a list for each layer, and fill as it goes."""

    number: int
    update: int  # the update that it feeds
    sample: Sample
    layers: list[Parameters]
    looks_ahead: bool = False  # whether `layers` is Nesterov's look-ahead point, and not the weights as they stand
    z: list[list[Ref]] = field(default_factory=list)
    a: list[list[Ref]] = field(default_factory=list)
    delta: list[list[Ref]] = field(default_factory=list)
    loss: Ref | None = None
    dx: list[Ref] = field(default_factory=list)  # the gradients for the inputs, if they are wanted

    @property
    def with_which_weights(self) -> str:
        """The words that end a step's meaning, to say which weights it uses."""
        if self.looks_ahead:
            return ", at the look-ahead point"
        return ", with the new weights" if self.update > 1 else ""

    def received(self, layer: Parameters) -> list[Ref]:
        return self.a[layer.number - 2] if layer.number > 1 else self.sample.x


class Setting(NamedTuple):
    sheet: Worksheet
    samples: int
    loss: str | None
    eta: Ref | None
    l2: Ref | None
    l2_half: bool
    batch: int  # the number of samples in a batch
    mean: bool  # whether a batch's losses are averaged, and not summed
    epochs: int
    train_bias: bool
    delta_sign: int
    factors: bool
    letters: bool
    matrices: bool
    optimiser: Optimiser | None  # there is one if there is a learning rate
    input_gradient: bool = False
    loss_after: bool = False

    @property
    def penalty(self) -> Penalty | None:
        return Penalty(self.l2, self.l2_half) if self.l2 else None

    @property
    def loss_symbol(self) -> str:
        return "y" if self.loss == "output" else "L"

    @property
    def has_an_objective(self) -> bool:
        """Whether training minimises more than one sample's loss: a batch's loss, or a loss with a penalty."""
        return bool(self.l2) or self.batch > 1

    @property
    def objective_symbol(self) -> str:
        return "J" if self.has_an_objective else self.loss_symbol

    @property
    def updates(self) -> int:
        return self.epochs * ceil(self.samples / self.batch)

    def tag(self, sample: int) -> str:
        """Returns the mark that tells one sample's symbols from another's."""
        return sample_tag(sample, self.samples)

    def for_sample(self, sweep: Pass) -> str:
        """Returns the words that say which sample a pass is for, if there are several."""
        return f" for sample {sweep.sample.number}" if self.samples > 1 else ""

    def pass_stage(self, name: str, sweep: Pass) -> str:
        epoch = (sweep.number - 1) // self.samples + 1
        if self.samples == 1:
            return f"{name} after {counted(epoch - 1, 'update')}" if epoch > 1 else name
        if epoch > self.epochs:
            return f"{name}, sample {sweep.sample.number}, after training"
        return f"{name}, sample {sweep.sample.number}" + (f", epoch {epoch}" if self.epochs > 1 else "")

    def update_stage(self, name: str, sweep: Pass) -> str:
        return f"{name} {sweep.update}" if self.updates > 1 else name


class StageWriter(NamedTuple):
    """Adds the steps of one stage, which share a heading, a figure and their place in time."""

    sheet: Worksheet
    stage: str
    scene: int
    time: int

    def add(
        self,
        name: str,
        indices: Sequence[int],
        symbol: str,
        meaning: str,
        formula: Formula,
        idea: str,
        mistakes: Sequence[Mistake] = (),
        *,
        replaces: str = "",
        minor: bool = False,
    ) -> Ref:
        id = step_id(name, *indices, time=self.time)
        group = step_id(name, *indices[:1], time=self.time)
        return self.sheet.add(
            Step(
                id,
                symbol,
                meaning,
                formula,
                idea,
                mistakes,
                stage=self.stage,
                group=group,
                scene=self.scene,
                replaces=replaces,
                minor=minor,
            )
        )
