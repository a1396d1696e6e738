"""A network problem, from its keys to its worksheet."""

from collections.abc import Collection, Iterator

from tutor.engine.worksheet import Worksheet
from tutor.errors import InputError
from tutor.problems import losses
from tutor.problems.givens import Num, choose, entries_of, give, names, number, rate, rows_of, samples_of
from tutor.problems.layers import Naming, Parameters, lay_out
from tutor.problems.network import conventions, question
from tutor.problems.network.figure import draw
from tutor.problems.network.keys import NetworkKeys
from tutor.problems.network.passes import fill_in_twins, work
from tutor.problems.network.setting import Sample, Setting
from tutor.words import counted

_Target = list[Num | list[Num]] | Num | None


class Network(NetworkKeys, tag="network"):
    def topic(self) -> str:
        return "backprop" if self.loss else "forward"

    def is_usual(self) -> bool:
        return self.delta_sign == 1 and not self.relu_at_zero

    def other_conventions(self, steps: Collection[str]) -> Iterator[tuple[str, NetworkKeys]]:
        yield from conventions.common(self, steps)

    def rarer_conventions(self) -> Iterator[tuple[str, NetworkKeys]]:
        yield from conventions.rarer(self)

    def build(self) -> Worksheet:
        if (as_asked := self.having([*self.asked, *(self.state or ())])) is not self:
            return as_asked.build()
        sheet, inputs = Worksheet(), samples_of(self.x)
        layers = lay_out(
            sheet,
            self.layers,
            len(inputs[0]),
            leak=self.leak,
            relu_at_zero=self.relu_at_zero,
            naming=self._naming,
            by_column=self.by_column,
        )
        setting = self._setting(sheet, layers, len(inputs))
        samples = self._put_samples(sheet, setting, layers, inputs)
        if setting.loss:
            targets = [[sheet.exact[t.id] for t in sample.t] for sample in samples]
            setting = setting._replace(loss=losses.fitted_to(setting.loss, targets))
        passes, final = work(setting, layers, samples)
        self.pose(sheet, [ref.id for ref in final])
        if self.twins:
            fill_in_twins(sheet)
        sheet.setting = question.stated(setting, passes)
        self.mention_unused(sheet)
        sheet.task = question.task(setting, passes[0], by_default=not self.ask)
        question.want_each(setting)
        sheet.figure = lambda scene: draw(setting, passes, scene)
        return sheet

    @property
    def _naming(self) -> Naming:
        if self.letters:
            return "letters"
        return "entries" if self._as_matrices else "edges"

    @property
    def _as_matrices(self) -> bool:
        return self.matrices and self.loss is None

    def _setting(self, sheet: Worksheet, layers: list[Parameters], samples: int) -> Setting:
        loss = None if self.loss is None else choose(self.loss, losses.SYNONYMS, "loss")
        if loss:
            _check_loss(loss, layers)
        if number(self.l2, "l2") < 0:
            raise InputError("l2: expected 0 or more")
        eta = rate(sheet, self.eta) if loss and self.eta is not None else None
        size, mean = self.batching(samples)
        if loss == "rmse" and size > 1:  # the mean of several roots is not what anyone means by RMSE
            remedy = 'Write batch = "each" or loss = "mse". For the RMSE of given predictions, use kind = "loss".'
            raise InputError(f"loss: rmse is taken over the outputs of one sample, and not over a batch. {remedy}")
        return Setting(
            sheet,
            samples,
            loss,
            eta,
            l2=give(sheet, "l2#", "λ", self.l2, "l2") if loss and number(self.l2, "l2") else None,
            l2_half=self.l2_half,
            batch=size,
            mean=mean,
            epochs=self.epochs if eta else 1,
            train_bias=self.train_bias,
            delta_sign=self.delta_sign,
            factors=self.factors,
            letters=self.letters,
            matrices=self._as_matrices,
            optimiser=self.optimiser_on(sheet, eta) if eta else None,
            input_gradient=self.input_gradient,
            loss_after=self.loss_after and eta is not None,
        )

    def _put_samples(
        self, sheet: Worksheet, setting: Setting, layers: list[Parameters], inputs: list[list[Num]]
    ) -> list[Sample]:
        outputs = layers[-1].units
        targeted = setting.loss not in (None, "output")
        target = _with_classes_spelt_out(self.target, setting, len(outputs))
        target_names = names("t", len(outputs))
        targets = _targets(target, len(inputs), len(outputs)) if targeted else [[] for _ in inputs]
        samples = []
        for index, (x, t) in enumerate(zip(inputs, targets, strict=True), 1):
            tag = setting.tag(index)
            x_refs = [
                give(sheet, f"x.{i}#{index}", name + tag, value, "x")
                for i, (name, value) in enumerate(zip(layers[0].senders, x, strict=True), 1)
            ]
            t_refs = [give(sheet, f"t.{j}#{index}", target_names[j - 1] + tag, v, "target") for j, v in enumerate(t, 1)]
            samples.append(Sample(index, x_refs, t_refs))
        return samples


def _with_classes_spelt_out(target: _Target, setting: Setting, outputs: int) -> _Target:
    """Returns one-hot targets, where the loss is over classes and each sample's target is the number of its class."""
    if target is None or outputs == 1 or setting.loss not in ("cross-entropy", "multiclass-hinge"):
        return target
    classes = entries_of(target, "target")
    return [losses.one_hot(each, outputs) for each in classes] if len(classes) == setting.samples else target


def _targets(target: _Target, samples: int, outputs: int) -> list[list[Num]]:
    if target is None:
        raise InputError("target is missing, and this loss needs one")
    rows = rows_of(target, "target")
    if outputs == 1 and len(rows) == 1:
        rows = [[value] for value in rows[0]]
    if len(rows) != samples or any(len(row) != outputs for row in rows):
        each = f" for each of {samples} samples" if samples > 1 else ""
        raise InputError(f"target: expected {counted(outputs, 'value')}{each}, one for each output")
    return rows


def _check_loss(loss: str, layers: list[Parameters]) -> None:
    last = layers[-1]
    for layer in layers:
        if layer.activation.jumps:
            where = f"the {layer.activation.name} in layer {layer.number}"
            raise InputError(f"loss: no gradient passes through {where}; leave loss out")
    if loss in losses.CANCELS_WITH and last.activation.name not in ("sigmoid", "softmax"):
        raise InputError(f"loss: {loss} needs probabilities, from a sigmoid or softmax output layer")
    if loss == "cross-entropy" and len(last.units) == 1:
        raise InputError("loss: cross-entropy needs an output for each class; for one, use binary-cross-entropy")
    if loss == "output" and len(last.units) > 1:
        raise InputError(f"loss: output differentiates a single output, and there are {len(last.units)}")
