"""The questions that can follow training: how z moved, and what would cause the next update."""

from collections.abc import Sequence

from tutor.engine.answers import Choice
from tutor.engine.formula import BySign, Const, Formula, Ref
from tutor.engine.numbers import show
from tutor.engine.symbols import as_new
from tutor.engine.worksheet import Mistake, Options, Worksheet
from tutor.errors import InputError
from tutor.problems.perceptron.rules import Rule, Rules
from tutor.problems.perceptron.training import Sample, Visit
from tutor.words import listed

_FIRST_UPDATE = {
    "converged": "In the next epoch, which sample causes the first update?",
    "reversed": "If training started again in reverse order, which sample would cause the first update?",
    "from-zero": "If the weights and the bias started at 0, which sample would cause the first update?",
}
_IN_AN_EXAM = {  # where no epoch has been worked yet
    "converged": "Which sample causes the first update of the second epoch?",
    "reversed": "If the samples are taken in reverse order, which one causes the first update?",
}
LAST_QUESTIONS = ("shift", "shift-in-symbols", *_FIRST_UPDATE)


def add_last_question(
    sheet: Worksheet, rules: Rules, then: str, samples: Sequence[Sample], visits: Sequence[Visit]
) -> Ref:
    place: Options = {"stage": "After training", "scene": len(visits)}
    if then == "shift-in-symbols":
        _shift_in_symbols(sheet, rules, visits[-1], place)
    if then not in _FIRST_UPDATE:
        return _shift(sheet, visits[-1], place)
    state = visits[-1].after if then == "converged" else visits[0].before
    nets = [Const(0) if then == "from-zero" else state.net(sample.x) for sample in samples]
    return _first_update(sheet, rules, then, samples, nets, place)


def _shift(sheet: Worksheet, visit: Visit, place: Options) -> Ref:
    x, before, after = visit.sample.x, visit.before, visit.after
    wrong = [
        Mistake("stale-weights", before.net(x)),
        Mistake("stale-weights", after._replace(bias=before.bias).net(x), after.bias_noun),
    ]
    meaning = "The net input for the same sample, after the update"
    z = sheet.step("z-after", as_new("z"), meaning, "net-input", after.net(x), *wrong, **place)
    wrong = [Mistake("stale-weights", after._replace(bias=before.bias).net(x) - visit.z, after.bias_noun)]
    meaning = "The change in z: the new z minus the old z"
    shift = sheet.step("shift", "Δz", meaning, "shift", z - visit.z, *wrong, **place)
    sheet.want(shift, "the resulting change in this sample's net input z")
    return shift


def _shift_in_symbols(sheet: Worksheet, rules: Rules, visit: Visit, place: Options) -> None:
    assert visit.sample.t
    t, y = sheet.exact[visit.sample.t.id], sheet.exact[visit.y.id]
    if t == y:
        raise InputError("then: shift-in-symbols needs the last sample to be misclassified")
    signal = t - y if rules.rule is Rule.ERROR else t
    size = "2η" if abs(signal) == 2 else "η"
    way = "+" if signal > 0 else "−"
    forms = [(sign, biased) for sign in "+−" for biased in (True, False)]
    noun, its_input, term = ("threshold", "−1", "− Δθ") if visit.before.has_threshold else ("bias", "1", "+ Δb")
    of_bias = f"The {noun} " + (
        f"moves too, and its input is {its_input}." if rules.train_bias else "is not trained here."
    )
    answer = Choice(
        tuple(f"{sign}{size}{'(‖x‖² + 1)' if biased else '‖x‖²'}" for sign, biased in forms),
        reasons=tuple(
            of_bias if sign == way else "An update raises z if the target is 1, and lowers it otherwise."
            for sign, _ in forms
        ),
    )
    clues = (f"Write Δ for a change. Then Δz = Δw·x {term}.", f"Here Δw = {way}{size}x, and x·x = ‖x‖².")
    key = Const(forms.index((way, rules.train_bias)) + 1)
    meaning = "Which formula gives the change in z? Here ‖x‖ is the length of x."
    form = sheet.step("shift-form", "form of Δz", meaning, "shift", key, **place | {"answer": answer, "clues": clues})
    sheet.want(form, "What is the change in this sample's z? Here ‖x‖ is the length of x.")


def _first_update(
    sheet: Worksheet, rules: Rules, then: str, samples: Sequence[Sample], nets: Sequence[Formula], place: Options
) -> Ref:
    if len(samples) > 25:
        raise InputError("then: this question takes 25 samples at most")
    numbers = range(1, len(samples) + 1)
    order = numbers[::-1] if then == "reversed" else numbers
    key: Formula = Const(len(samples) + 1)
    for number in reversed(order):
        t = samples[number - 1].t
        assert t
        key = BySign(t - rules.output(nets[number - 1]), number, key, number)
    shown = {number: show(nets[number - 1].evaluate(sheet.exact.__getitem__)) for number in order}
    reasons = [f"Its z is {shown[number]}. Look for the first sample whose y is not its t." for number in numbers]
    answer = Choice(
        (*(f"sample {number}" for number in numbers), "none: it has converged"),
        reasons=(*reasons, "Training has converged only when every sample has y = t."),
    )
    weights = {"converged": "the final weights", "reversed": "the starting weights"}.get(then, "zero weights")
    clues = (
        f"Find each z with {weights}. Turn it into y, and compare that with t.",
        f"In order, the net inputs are {listed([*shown.values()])}.",
    )
    options: Options = place | {"answer": answer, "clues": clues}
    first = sheet.step("first", "first update", _FIRST_UPDATE[then], "first-update", key, **options)
    sheet.want(first, _IN_AN_EXAM.get(then, _FIRST_UPDATE[then]))
    return first
