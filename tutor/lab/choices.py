"""The lab's choices that the command line lists. Every command imports this module, so it must stay quick."""

from enum import StrEnum


class Activation(StrEnum):
    """The values are the engine's names."""

    TANH = "tanh"
    SIGMOID = "sigmoid"
    RELU = "relu"
    LEAKY_RELU = "leaky-relu"
    LINEAR = "linear"

    @property
    def shown(self) -> str:
        return self.replace("-", " ").replace("relu", "ReLU")


class Optimiser(StrEnum):
    """The values are the engine's names."""

    SGD = "sgd"
    MOMENTUM = "momentum"
    NESTEROV = "nesterov"
    ADAGRAD = "adagrad"
    RMSPROP = "rmsprop"
    ADAM = "adam"


class Speed(StrEnum):
    WATCH = "watch"
    FULL = "full"
