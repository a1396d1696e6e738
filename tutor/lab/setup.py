"""All that decides a run: the data, the network, and how it is trained."""

from enum import Enum, StrEnum, auto
from typing import Annotated, Self

import msgspec
from msgspec import Meta, Struct
from msgspec.structs import replace

from tutor.lab.choices import Activation as Activation
from tutor.lab.choices import Optimiser
from tutor.store.events import Typed
from tutor.store.folder import Store

MOST_LAYERS, MOST_UNITS, MOST_POINTS = 6, 8, 2000
LARGEST_ETA, LARGEST_SEED = 1000, 999_999_999
WHOLE_BATCH = MOST_POINTS  # the size of a batch that holds every training point
_PAGE = "lab"  # of the store's typed fields


class Task(Enum):
    TWO_CLASSES = auto()
    THREE_CLASSES = auto()
    CURVE = auto()


class Data(StrEnum):
    AND = "and"
    OR = "or"
    NAND = "nand"
    XOR_GATE = "xor-gate"
    BLOBS = "blobs"
    XOR = "xor"
    CIRCLE = "circle"
    SPIRAL = "spiral"
    THREE = "three"
    CURVE = "curve"
    FILE = "file"


class Loss(StrEnum):
    CROSS_ENTROPY = "cross-entropy"
    SQUARED = "half-squared"
    ABSOLUTE = "absolute"


class Start(StrEnum):
    """The starting weights."""

    ZERO = "zero"
    EQUAL = "equal"
    SMALL = "small"
    HUGE = "huge"


class Extras(StrEnum):
    """Inputs that are made from x₁ and x₂."""

    NONE = "none"
    PRODUCT = "product"
    SQUARES = "squares"
    QUADRATIC = "quadratic"  # the squares and the product
    SINES = "sines"


class Hidden(Struct, frozen=True, array_like=True):
    units: Annotated[int, Meta(ge=1, le=MOST_UNITS)]
    activation: Activation = Activation.TANH


class Setup(Struct, frozen=True, forbid_unknown_fields=True):
    data: Data = Data.CIRCLE
    points: Annotated[int, Meta(ge=10, le=MOST_POINTS)] = 500
    noise: Annotated[float, Meta(ge=0, le=1)] = 0.0
    test_share: Annotated[float, Meta(ge=0, le=0.9)] = 0.5
    extras: Extras = Extras.NONE
    perceptron: bool = False
    hidden: Annotated[tuple[Hidden, ...], Meta(max_length=MOST_LAYERS)] = (Hidden(4),)
    loss: Loss = Loss.CROSS_ENTROPY
    eta: Annotated[float, Meta(gt=0, le=LARGEST_ETA)] = 0.1
    batch: Annotated[int, Meta(ge=1, le=WHOLE_BATCH)] = 10
    l2: Annotated[float, Meta(ge=0, le=1)] = 0.0
    start: Start = Start.SMALL
    seed: Annotated[int, Meta(ge=0, le=LARGEST_SEED)] = 1
    optimiser: Optimiser = Optimiser.SGD

    def suited_to(self, task: Task) -> Self:
        """Returns the set-up that is really used for this task.

        The original keeps each choice, for when the learner goes back to other data.
        """
        if self.perceptron and task is Task.TWO_CLASSES:
            return replace(self, hidden=(), batch=1, l2=0.0, optimiser=Optimiser.SGD)
        suited = replace(self, perceptron=False, hidden=()) if self.perceptron else self
        if task is not Task.CURVE:
            return suited
        extras = {Extras.PRODUCT: Extras.NONE, Extras.QUADRATIC: Extras.SQUARES}.get(self.extras, self.extras)
        return replace(suited, extras=extras, loss=Loss.SQUARED if self.loss is Loss.CROSS_ENTROPY else self.loss)

    def can_take_over_from(self, other: Self) -> bool:
        """Returns whether a run can change from the other set-up to this one, and keep its weights."""
        return replace(other, eta=self.eta, batch=self.batch, l2=self.l2) == self


def remembered(store: Store) -> Setup:
    """Returns the set-up that was last used, or the default if there is none that this release can use."""
    try:
        setup = msgspec.json.decode(store.progress().typed.get(_PAGE, {}).get("setup", "{}"), type=Setup)
    except msgspec.DecodeError:
        return Setup()
    return Setup() if setup.data is Data.FILE else setup


def remember(store: Store, setup: Setup) -> None:
    """A file is not kept, so a set-up that uses one is not kept either."""
    if setup.data is not Data.FILE and setup != remembered(store):
        store.record(Typed(_PAGE, {"setup": msgspec.json.encode(setup).decode()}))
