"""Stems about gradient descent."""

from tutor.practice.exam.prose.needs import Needs, Sentences, from_the_drill, has_other_keys, prose
from tutor.problems import losses
from tutor.problems.descent import Descent
from tutor.topics.descent.batch import Batches
from tutor.topics.descent.decay import Decay
from tutor.topics.descent.rate import Rate
from tutor.words import counted, listed


@prose.register
def _descent(descent: Descent, needs: Needs) -> Sentences:
    if has_other_keys(descent, ("title", "ask", "loss", "start", "eta", "steps")):
        yield from from_the_drill(needs)  # its words give the optimiser's rule
        return
    start = f"starting from {listed(needs.equations('*@0'))}" + needs.say(", with the learning rate η = {eta#}")
    yield f"Gradient descent is applied to the loss {needs.sheet.parts.loss}, {start}."
    yield from needs.sheet.parts.corner_rules


@prose.register
def _rate(_: Rate, needs: Needs) -> Sentences:
    loss = needs.sheet.parts.loss
    yield f"The loss {loss} is minimised by gradient descent, starting from a point other than the minimum."
    yield needs.say("The learning rate is η = {eta#}.")


@prose.register
def _batches(batches: Batches, needs: Needs) -> Sentences:
    yield f"Consider a model with the output y = wx, and the loss {losses.stated('half-squared')} for the target t."
    yield needs.say("The initial weight is w = {w@0}, and the learning rate is η = {eta#}.")
    if batches.size == 1:
        yield "Stochastic gradient descent updates w after each of the samples below, in order."
    elif batches.size >= len(batches.x):
        pooled = "mean" if batches.mean else "sum"
        yield f"Full-batch gradient descent updates w once, using the {pooled} of the gradients of the samples below."
    else:
        left_over = len(batches.x) % batches.size
        last = f" (the last batch has {counted(left_over, 'sample')})" if left_over else ""
        yield f"The samples below are taken in order, in mini-batches of {batches.size}{last}."
        yield "After each batch, gradient descent updates w using the mean gradient of that batch."


@prose.register
def _decay(decay: Decay, needs: Needs) -> Sentences:
    penalty = "(λ/2)‖w‖²" if decay.l2_half else "λ‖w‖²"
    strength = needs.say(" = {l2#}")
    yield f"The objective is J = L + {penalty}, for a loss L, weights w and the regularisation strength λ{strength}."
    yield "The bias b is not in w." if needs("b#") else ""  # an older paper may ask for it
    yield needs.say("The learning rate is η = {eta#}.")
    yield f"Before the step, {listed([*needs.equations('[wb]*#'), *needs.equations('d*#')])}."
