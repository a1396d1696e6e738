"""Stems about a softmax, and about the loss of given outputs."""

from tutor.practice.exam.prose.needs import Needs, Sentences, prose
from tutor.problems import losses
from tutor.problems.givens import id_parts
from tutor.problems.softmax import Softmax
from tutor.topics.losses.common import Scores
from tutor.topics.losses.delta import Delta
from tutor.topics.softmax.jacobian import Jacobian
from tutor.topics.softmax.two_class import TwoClass
from tutor.words import listed


@prose.register
def _softmax(layer: Softmax, needs: Needs) -> Sentences:
    needs.told("m#")  # it is one of the logits
    yield needs.say(f"Consider a softmax classifier for {len(layer.logits)} classes, with the logits z = {{z.*#}}.")
    if needs("loss", "delta.*"):
        needs.told("t.*")
        yield f"The true class is class {layer.true_class}, and the loss uses the natural logarithm."


@prose.register
def _two_classes(_: TwoClass, needs: Needs) -> Sentences:
    yield "Consider a softmax classifier for two classes."
    facts = ["the probability of class 1 is p₁ = {p.1#}", "the logit of class 1 is z₁ = {z.1#}"]
    facts += ["the logit of class 2 is z₂ = {z.2#}"]
    yield f"For some input, {listed(list(filter(None, map(needs.say, facts))))}."


@prose.register
def _jacobian(layer: Jacobian, needs: Needs) -> Sentences:
    yield f"Consider a softmax layer that turns the logits z of {len(layer.p)} classes into the probabilities p."
    yield f"For some input, {listed(needs.equations('p.*'))}."


@prose.register
def _scores(scores: Scores, needs: Needs) -> Sentences:
    for output in needs.givens("y#*"):
        needs.also(f"t#{id_parts(output).tag}")
    yield f"The loss for an output y and its target t is {losses.stated(scores.loss)}."
    if needs("objective"):
        yield f"Let the objective J be the {'mean' if scores.mean else 'sum'} of L over the samples in the table."
    elif len(outputs := needs.givens("y#*")) > 1:
        yield "The table gives the samples."
    else:
        tag = id_parts(outputs[0]).tag
        values = needs.say(f"y = {{y#{tag}}} and t = {{t#{tag}}}")
        if tag:  # the task and the solution use this sample's number, so the batch must be mentioned
            number = list(needs.sheet.givens).index(outputs[0]) // 2 + 1
            yield f"In a batch of {len(scores.y)} samples, sample {number} has {values}."
        else:
            yield f"For one sample, {values}."


@prose.register
def _delta(unit: Delta, needs: Needs) -> Sentences:
    loss = losses.stated(unit.loss, summed=len(unit.y) > 1)
    if unit.activation != "softmax":
        needs.also("t.*")
        yield f"Consider a {unit.activation} output unit with the net input z."
        yield needs.say(f"Its output is y = {{y.*}} and the target is t = {{t.*}}. The loss is {loss}.")
        return
    yield f"Consider a softmax layer that turns the logits z of {len(unit.y)} classes into the outputs y."
    yield f"The loss is {loss}, where the target t is one-hot."
    yield f"For some input, {listed([*needs.equations('y.*'), *needs.equations('t.*')])}."
