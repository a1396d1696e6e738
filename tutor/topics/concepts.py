"""Each topic's `concepts` skill: an MCQ or an MSQ, put together afresh from its statements or its set questions."""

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

_SHARE_OF_A_SET_QUESTION = 0.06  # of a topic's draws, for each one that it has
_TASKS = {
    "one-true": "Which one of these statements is true?",
    "one-false": "Which one of these statements is FALSE?",
    "all-true": "Which of these statements are true? There may be one or more.",
}


class Question(Givens, tag="concepts"):
    skill: str
    form: Form
    statements: list[texts.Statement]
    stem: str = ""  # of a set question, whose options the statements are

    def build(self) -> Worksheet:
        sheet = Worksheet()
        many = self.form == "all-true"
        wanted = self.form != "one-false"
        keys = [Const(number) for number, each in enumerate(self.statements, 1) if each.true == wanted]
        answer = Choice(
            tuple(each.text for each in self.statements),
            many,
            reasons=tuple(map(self._reason, self.statements)),
            explained=True,
            tags=tuple(f"{self.skill}.{each.id}" for each in self.statements),
        )
        # Clues settle the options that are not answers first, so as to leave something to decide.
        order = sorted(range(len(answer.options)), key=lambda option: self.statements[option].true == wanted)
        clues = [f"Look at {answer.letters[option]}. {answer.reasons[option]}" for option in order[:2]]
        key = Several(*keys) if many else keys[0]
        step = sheet.step("answer", "answer", answer.instruction, "concept", key, answer=answer, clues=clues, stage="")
        return sheet.finish("", self.stem or _TASKS[self.form], [step], None)

    def _reason(self, option: texts.Statement) -> str:
        verdicts = ("wrong", "right") if self.stem else ("false", "true")
        return f"It is {verdicts[option.true]}. {option.why}"


def _set_question(topic: str, question: texts.ConceptQuestion, rng: Random) -> Question:
    """All its options have the question's id, so that a miss brings the question back."""
    picked = [
        texts.Statement(question.id, question.id, text, is_right, why)
        for options, is_right, count in ((question.right, True, 1), (question.wrong, False, 3))
        for text, why in rng.sample(list(options.items()), count)
    ]
    return Question(f"{topic}.concepts", "one-true", rng.sample(picked, 4), question.text)


def _questions(topic: str, rng: Random) -> Iterator[Draft]:
    set_questions = texts.concept_questions(topic)
    if rng.random() < _SHARE_OF_A_SET_QUESTION * len(set_questions):
        yield Draft(_set_question(topic, rng.choice(set_questions), rng))
    form: Form = rng.choice(("one-true", "one-false", "all-true", "all-true"))
    true = {"one-true": 1, "one-false": 3}.get(form) or rng.choice((1, 2, 2, 2, 3, 3, 4))
    while True:
        picked = rng.sample(texts.statements(topic), 4)
        if sum(each.true for each in picked) == true and len({each.about for each in picked}) == 4:
            yield Draft(Question(f"{topic}.concepts", form, picked))


def concepts(topic: str) -> Skill:
    return Skill(f"{topic}.concepts", partial(_questions, topic))
