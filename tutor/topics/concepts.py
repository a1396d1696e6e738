"""Each topic's `concepts` skill: an MCQ or an MSQ, put together afresh from its statements."""

from collections.abc import Iterator
from functools import partial
from random import Random
from typing import Literal

from tutor import texts
from tutor.engine.answers import Choice
from tutor.engine.formula import Const, Several
from tutor.engine.worksheet import Worksheet
from tutor.problems.givens import Givens
from tutor.topics.skill import Draft, Skill

Form = Literal["one-true", "one-false", "all-true"]

_TASKS = {
    "one-true": "Which one of these statements is true?",
    "one-false": "Which one of these statements is FALSE?",
    "all-true": "Which of these statements are true? There may be one or more.",
}


class Question(Givens, tag="concepts"):
    skill: str
    form: Form
    statements: list[texts.Statement]

    def build(self) -> Worksheet:
        sheet = Worksheet()
        many = self.form == "all-true"
        wanted = self.form != "one-false"
        keys = [Const(number) for number, each in enumerate(self.statements, 1) if each.true == wanted]
        answer = Choice(
            tuple(each.text for each in self.statements),
            many,
            reasons=tuple(f"It is {str(each.true).lower()}. {each.why}" for each in self.statements),
            explained=True,
            tags=tuple(f"{self.skill}.{each.id}" for each in self.statements),
        )
        # Clues settle the options that are not answers first, so as to leave something to decide.
        order = sorted(range(len(answer.options)), key=lambda option: self.statements[option].true == wanted)
        clues = [f"Look at {answer.letters[option]}. {answer.reasons[option]}" for option in order[:2]]
        key = Several(*keys) if many else keys[0]
        step = sheet.step("answer", "answer", answer.instruction, "concept", key, answer=answer, clues=clues, stage="")
        return sheet.finish("", _TASKS[self.form], [step], None)


def _questions(topic: str, rng: Random) -> Iterator[Draft]:
    form: Form = rng.choice(("one-true", "one-false", "all-true", "all-true"))
    true = {"one-true": 1, "one-false": 3}.get(form) or rng.choice((1, 2, 2, 2, 3, 3, 4))
    while True:
        picked = rng.sample(texts.statements(topic), 4)
        if sum(each.true for each in picked) == true and len({each.about for each in picked}) == 4:
            yield Draft(Question(f"{topic}.concepts", form, picked))


def concepts(topic: str) -> Skill:
    return Skill(f"{topic}.concepts", partial(_questions, topic))
