"""Each topic's `concepts` skill: an MCQ or an MSQ, put together afresh from statements or a set question."""

from collections.abc import Iterator
from functools import partial
from itertools import product
from random import Random
from typing import Literal

from tutor import texts
from tutor.engine.answers import Choice
from tutor.engine.worksheet import Worksheet
from tutor.problems.givens import Givens
from tutor.topics import templates
from tutor.topics.claims import add_choice
from tutor.topics.history import NO_HISTORY, History
from tutor.topics.skill import Draft, Skill

Form = Literal["one-true", "one-false", "all-true"]

_SHARE_OF_A_SET_QUESTION = 0.1  # of a topic's MCQs, for each one that it has
_TRUE_COUNTS = {"one-true": (1,), "one-false": (3,), "all-true": (1, 2, 3, 4)}
_TEMPLATED = (1, 2)  # of a question's four statements
_TASKS = {
    "one-true": "Which one of the following statements is true?",
    "one-false": "Which one of the following statements is FALSE?",
    "all-true": "Which of the following statements is/are true?",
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
        answer = Choice(
            tuple(each.text for each in self.statements),
            many,
            reasons=tuple(map(self._reason, self.statements)),
            explained=True,
            tags=tuple(f"{self.skill}.{each.id}" for each in self.statements),
        )
        step = add_choice(sheet, answer, [each.true == wanted for each in self.statements])
        return sheet.finish("", self.stem or _TASKS[self.form], [step], None)

    def _reason(self, option: texts.Statement) -> str:
        yes, no = ("right", "wrong") if self.stem else ("true", "false")
        return f"It is {yes if option.true else no}. {option.why}"


def _with_options(topic: str, question: texts.ConceptQuestion, rng: Random) -> Question:
    """Returns a set question with four options. They all have the question's id, so that a miss brings it back."""
    picked = [
        texts.Statement(question.id, question.id, text, is_right, why)
        for options, is_right, count in ((question.right, True, 1), (question.wrong, False, 3))
        for text, why in rng.sample(list(options.items()), count)
    ]
    return Question(f"{topic}.concepts", "one-true", rng.sample(picked, 4), question.text)


class Picker:
    """Picks statements for a run of questions, in the order that the history gives, and never the same one twice."""

    def __init__(self, history: History = NO_HISTORY, returns: int = 0) -> None:
        """`returns` is how many misjudged statements may jump the queue. A template's fresh numbers are no return."""
        self._history, self._returns = history, returns
        self._used: set[str] = set()  # texts

    def question(self, topic: str, rng: Random, *, many: bool) -> Question | None:
        """Returns an MSQ or an MCQ, or None if the topic has too few statements left."""
        if not many and (question := self._set_question(topic, rng)):
            return question
        form: Form = "all-true" if many else rng.choice(("one-true", "one-false"))
        # Every possible key is as likely as any other.
        truths = rng.choice([each for each in product((True, False), repeat=4) if sum(each) in _TRUE_COUNTS[form]])
        templated = rng.sample(range(4), rng.choice(_TEMPLATED))
        picked: list[texts.Statement] = []
        for place, true in enumerate(truths):
            sources = [self._written, self._from_templates]
            if place in templated:
                sources.reverse()
            offered = (each for source in sources for each in source(topic, true, rng))
            taken = {each.about for each in picked}
            if not (found := next((each for each in offered if self._is_free(each, taken)), None)):
                return None
            picked.append(found)
            self._use(topic, found)
        return Question(f"{topic}.concepts", form, picked)

    def _set_question(self, topic: str, rng: Random) -> Question | None:
        """Returns a set question now and then, and otherwise None.

        One that has been seen waits until the topic's statements have been seen too.
        """
        questions = [each for each in texts.concept_questions(topic) if each.text not in self._used]
        if rng.random() >= _SHARE_OF_A_SET_QUESTION * len(questions):
            return None
        first = min(rng.sample(questions, len(questions)), key=lambda each: self._place(topic, each.id))
        if self._place(topic, first.id) > max(0, min(self._place(topic, each.id) for each in texts.statements(topic))):
            return None
        self._use(topic, first)
        return _with_options(topic, first, rng)

    def _written(self, topic: str, true: bool, rng: Random) -> Iterator[texts.Statement]:
        statements = [each for each in texts.statements(topic) if each.true == true]
        rng.shuffle(statements)
        yield from sorted(statements, key=lambda each: self._place(topic, each.id))

    def _from_templates(self, topic: str, true: bool, rng: Random) -> Iterator[texts.Statement]:
        shuffled = rng.sample(templates.of(topic), len(templates.of(topic)))
        for template in sorted(shuffled, key=lambda each: self._history.place(_tag(topic, each.id))):
            yield template.statement(rng, true=true)

    def _place(self, topic: str, id: str) -> int:
        return self._history.place(_tag(topic, id), brings_back=self._returns > 0)

    def _is_free(self, statement: texts.Statement, subjects: set[str]) -> bool:
        return statement.text not in self._used and statement.about not in subjects

    def _use(self, topic: str, used: texts.Statement | texts.ConceptQuestion) -> None:
        self._used.add(used.text)
        is_written = used.id not in {template.id for template in templates.of(topic)}
        if is_written and _tag(topic, used.id) in self._history.missed:
            self._returns -= 1


def _tag(topic: str, id: str) -> str:
    return f"{topic}.concepts.{id}"


def _questions(topic: str, rng: Random) -> Iterator[Draft]:
    many = rng.random() < 0.5
    while question := Picker().question(topic, rng, many=many):
        yield Draft(question)


def concepts(topic: str) -> Skill:
    return Skill(f"{topic}.concepts", partial(_questions, topic))
