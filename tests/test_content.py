"""Every word that a problem can call on exists, and takes the facts that the problem supplies."""

from random import Random
from string import Formatter

from tests.problems.test_network import PAIRINGS, random_problem
from tests.support.sheets import case
from tutor import texts
from tutor.problems.files import from_keys
from tutor.topics import SKILLS, TOPICS


def sheets():
    yield case("xor-step")
    for skill in SKILLS.values():
        yield from (skill.draw(seed)[1] for seed in range(10))
    for number, pairing in enumerate(PAIRINGS * 6):
        yield from_keys(random_problem(Random(number), *pairing)).build()


def test_every_step_has_its_idea_and_every_mistake_its_words():
    for sheet in sheets():
        for step in sheet.steps.values():
            assert set(step.idea.split()) <= set(texts.ideas()), f"ideas.toml lacks {step.idea}"
            for mistake in step.mistakes:
                text = texts.mistakes()[mistake.id]
                template = text.cases[mistake.case] if mistake.case else text.says
                wanted = {name for _, name, _, _ in Formatter().parse(template) if name}
                assert wanted <= {"value", "working", *mistake.facts}, f"mistakes.toml: {mistake.id}"


def test_every_skill_has_its_text_and_teaches_known_mistakes():
    for topic, skills in TOPICS.items():
        assert [f"{topic}.{name}" for name in texts.topic(topic).skills] == [skill.id for skill in skills]
    for skill in SKILLS.values():
        assert set(skill.teaches) <= set(texts.mistakes())
