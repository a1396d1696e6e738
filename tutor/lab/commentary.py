"""What the lab says about a run outside an experiment. Every statement is read from the run's own numbers."""

from math import isnan

from tutor.lab.choices import Activation
from tutor.lab.results import Results, results_of, signed
from tutor.lab.setup import Data, Task
from tutor.lab.training import Ending, Run
from tutor.words import counted

_OVERFITTING = 2  # times its lowest, which the test loss must have risen to
_WORSE = 1.1  # times the starting loss, above which training has done harm
_VANISHING = 0.001  # times the last layer's gradient, which the first layer's must be under


def about(run: Run) -> str:
    """Describes a run that is paused or has ended."""
    results = results_of(run)
    if run.ending is Ending.DIVERGED:
        return (
            f"The run diverged in epoch {run.epoch + 1}: its numbers grew too large, so it has stopped. "
            "The picture is from just before that. Try a smaller rate η."
        )
    if not run.progress:
        return introduction(run)
    return " ".join(filter(None, [_why_it_stopped(run, results), score(results), _remark(run, results)]))


def introduction(run: Run) -> str:
    if run.setup.data is Data.FILE:
        return f"{counted(len(run.table.spots), 'row')} from {run.table.title}. {run.table.note} Press Space to train."
    return f"{how_to_read(run)} Press Space to train it, or e for a guided experiment."


def how_to_read(run: Run) -> str:
    if run.table.task is Task.CURVE:
        return "Each dot is a point to fit. The line is what the network gives for each x."
    return "Each mark is a point. The shading is the class that the network gives there."


def score(results: Results) -> str:
    shown, is_tested = results.shown, not isnan(results.test_loss)
    if results.diverged:
        return f"It diverged in epoch {results.epochs + 1}."
    if isnan(results.accuracy):
        tested = f", and {shown('test_loss')} on the test points" if is_tested else ""
        return f"The loss is {shown('loss')} on the training points{tested}."
    tested = f", and {shown('test_accuracy')} of the test points" if is_tested else ""
    return f"It gets {shown('accuracy')} of the training points right{tested}."


def _why_it_stopped(run: Run, results: Results) -> str:
    if run.ending is Ending.CONVERGED:
        return f"The perceptron has converged, after {results.shown('updates')}."
    if run.ending is not Ending.SETTLED:
        return ""
    if run.setup.perceptron:
        return "The perceptron keeps changing but does no better, so the run has paused."
    if results.loss > _WORSE * results.start_loss:
        return "The loss is higher than at the start, so the run has paused. Try a smaller rate η."
    return "The loss has almost stopped falling, so the run has paused."


def _remark(run: Run, results: Results) -> str:
    """Returns the one thing that most needs pointing out, or "" if there is none."""
    hidden, gradients = run.setup.hidden, run.gradient_sizes()
    if run.network.sizes == [2, 1] and run.table.task is Task.TWO_CLASSES:
        return _weights_of_one_unit(run)
    if hidden and hidden[0].units > 1 and results.different == 1:
        return "The units of layer 1 are all copies of one another."
    if results.dead:
        verb = "gives" if results.dead == 1 else "give"
        return f"{counted(results.dead, 'ReLU')} {verb} 0 for every training point."
    if hidden and all(layer.activation is Activation.LINEAR for layer in hidden):
        return "Linear layers together can do no more than a single layer."
    if gradients[0] < _VANISHING * gradients[-1]:
        return "The first layer's gradient is under a thousandth of the last layer's."
    has_risen = run.test_losses and results.test_loss > _OVERFITTING * max(min(run.test_losses), results.loss, 0.05)
    if has_risen and not run.setup.perceptron:
        return "The test loss has risen far above the training loss, which is a sign of overfitting."
    return ""


def _weights_of_one_unit(run: Run) -> str:
    places = 2 if abs(run.network.values).max() >= 0.1 else 4  # a small η must not look as if it did nothing
    w1, w2, b = (signed(value, places) for value in run.network.values)
    return f"Its weights are w₁ = {w1} and w₂ = {w2}, and its bias is b = {b}."
