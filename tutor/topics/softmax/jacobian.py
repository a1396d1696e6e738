"""∂pᵢ/∂zⱼ is pᵢ(1 − pᵢ) for a class and its own logit, and −pᵢpⱼ otherwise."""

from collections.abc import Iterator
from random import Random

from tutor.engine.figures import Bar, Beside, Entry, Matrices, Matrix, Table
from tutor.engine.formula import Ref
from tutor.engine.numbers import subscript
from tutor.engine.worksheet import Mistake, Worksheet
from tutor.problems import derivatives
from tutor.problems.givens import Givens, Num, give_all
from tutor.topics.skill import Draft, Skill
from tutor.words import listed


class Jacobian(Givens, tag="softmax.jacobian"):
    p: list[Num]
    entries: list[tuple[int, int]]  # each is ∂pᵢ/∂zⱼ

    def build(self) -> Worksheet:
        sheet, found = Worksheet(), dict[tuple[int, int], Ref]()
        p = give_all(sheet, "p", self.p)
        for i, j in self.entries:
            own, other = p[i - 1], p[j - 1]
            diagonal, off = own * (1 - own), -(own * other)
            wrong = (
                [Mistake("diagonal-confused", off, "own")]
                if i == j
                else [Mistake("diagonal-confused", diagonal), Mistake("diagonal-confused", own * other, "sign")]
            )
            meaning = f"How p{subscript(i)} changes with " + ("its own logit" if i == j else f"the logit of class {j}")
            idea = "jacobian-own" if i == j else "jacobian-other"
            found[i, j] = sheet.step(
                f"jacobian.{i}.{j}",
                f"∂p{subscript(i)}/∂z{subscript(j)}",
                meaning,
                idea,
                diagonal if i == j else off,
                *wrong,
            )
            sheet.differentiates(found[i, j], derivatives.behind_outputs, "softmax", p, j - 1, own)
        classes = range(1, len(p) + 1)
        matrix = Matrix(
            "∂pᵢ/∂zⱼ", tuple(tuple(found[i, j].id if (i, j) in found else "" for j in classes) for i in classes)
        )
        rows: list[list[Entry]] = [[str(i), each, Bar(each)] for i, each in enumerate(p, 1)]
        figure = Beside([Table(["class", "p", ""], rows), Matrices(((matrix,),))])
        return sheet.finish(
            f"A softmax layer turns its logits z into the probabilities p = {sheet.vector(p)}.",
            f"Find {listed([ref.symbol for ref in found.values()])}.",
            found.values(),
            figure,
        )


def drafts(rng: Random) -> Iterator[Draft]:
    classes = rng.choice([3, 3, 4])
    fixed = rng.randint(1, 3)
    is_row = rng.random() < 0.5
    entries = [(fixed, other) if is_row else (other, fixed) for other in range(1, classes + 1)]
    while True:
        twentieths = rng.sample(range(2, 14), classes)
        if sum(twentieths) == 20:
            yield Draft(Jacobian([each / 20 for each in twentieths], entries))


SKILL = Skill("softmax.jacobian", drafts, teaches=("diagonal-confused",))
