"""Every word that a problem can call on exists, and takes the facts that the problem supplies."""

import re
import shutil
from itertools import islice
from pathlib import Path
from random import Random
from string import Formatter

import pytest

from tests.support.sheets import SKILLS, case
from tests.support.smooth_networks import PAIRINGS, random_problem
from tutor import texts, topics
from tutor.problems.files import from_keys
from tutor.topics import TOPICS, skill_ids


def sheets():
    yield case("xor-step")
    for skill in SKILLS.values():
        # The words depend on a draft's structure, so the slow search for good numbers is left out.
        yield from (draft.givens.build() for seed in range(25) for draft in islice(skill.drafts(Random(seed)), 1))
    for number, pairing in enumerate(PAIRINGS * 3):
        yield from_keys(random_problem(Random(number), *pairing)).build()


def test_every_step_has_its_idea_and_every_mistake_its_words():
    for sheet in sheets():
        for step in sheet.steps.values():
            assert set(step.idea.split()) <= set(texts.ideas()), f"ideas.toml lacks {step.idea}"
            for mistake in step.mistakes:
                assert mistake.id in texts.mistakes(), f"mistakes.toml lacks {mistake.id}"
                text = texts.mistakes()[mistake.id]
                assert mistake.case in ("", *text.cases), f"mistakes.toml lacks {mistake.id}.cases.{mistake.case}"
                template = text.cases[mistake.case] if mistake.case else text.says
                wanted = {name for _, name, _, _ in Formatter().parse(template) if name}
                assert wanted <= {"value", "working", *mistake.facts}, f"mistakes.toml: {mistake.id}"


def test_every_skill_has_its_text_and_teaches_known_mistakes():
    coded = {f"{path.parent.name}.{path.stem}" for path in Path(topics.__file__).parent.glob("*/[a-z]*.py")}
    written = {id.replace("-", "_") for id in SKILLS if not id.endswith(".concepts")}
    assert {name for name in coded if not name.endswith((".common", ".templates"))} == written, "topics/*.toml: skills"
    assert [skill.id for skill in SKILLS.values()] == skill_ids()
    for skill in SKILLS.values():
        assert set(skill.teaches) <= set(texts.mistakes())
        assert set(texts.skill(skill.id).includes) <= set(SKILLS) - {skill.id}, f"{skill.id}: includes"


@pytest.mark.parametrize("topic", TOPICS)
def test_revision_notes_have_their_parts_and_fit_the_screen(topic):
    notes, where = texts.notes(topic), f"notes/{topic}.toml"
    assert notes.example in skill_ids(topic), f"{where}: example"
    assert (notes.sections[0].title, notes.sections[-1].title) == ("The idea", "Traps in the exam"), where
    for section in notes.sections:
        assert not re.search(r"[`\\$]|\*\*", section.text), f"{where}: markup in {section.title}"
        for block in section.text.strip("\n").split("\n\n"):
            lines = block.splitlines()
            displayed = [line for line in lines if line.startswith("    ")]
            assert displayed in ([], lines), f"{where}: a display needs blank lines round it in {section.title}"
            assert all(len(line) <= 74 for line in displayed), f"{where}: too wide in {section.title}"
            assert block.startswith("- ") or "\n- " not in block, f"{where}: stray bullet in {section.title}"


@pytest.mark.parametrize("topic", TOPICS)
def test_statements_fit_and_do_not_show_their_keys(topic):
    statements, where = texts.statements(topic), f"concepts/{topic}.toml"
    assert len({each.id for each in statements}) == len(statements) >= 40, f"{where}: id"
    for each in statements:
        assert len(each.text) <= 135 and len(each.why) <= 125, f"{where}: {each.id} is too long"
    true, false = ([each for each in statements if each.true is key] for key in (True, False))
    assert min(len({each.about for each in side}) for side in (true, false)) >= 4, f"{where}: about"
    lengths = [sum(len(each.text) for each in side) / len(side) for side in (true, false)]
    assert lengths[0] == pytest.approx(lengths[1], rel=0.12), f"{where}: length gives the key away"


@pytest.mark.parametrize("cue", ["always|never", "every|any|all", "only|must|cannot", "can|may"])
def test_no_kind_of_word_gives_a_key_away(cue):
    statements = [each for topic in TOPICS for each in texts.statements(topic)]
    keys = [each.true for each in statements if re.search(rf"\b({cue})\b", each.text, re.IGNORECASE)]
    assert 0.3 <= sum(keys) / len(keys) <= 0.7


def test_malformed_content_is_named_by_file_and_key(tmp_path, monkeypatch):
    shutil.copytree(texts.FOLDER / "notes", tmp_path / "notes")
    path = tmp_path / "notes/forward.toml"
    path.write_text(path.read_text(encoding="utf-8").replace("title =", "titel =", 1), encoding="utf-8")
    monkeypatch.setattr(texts, "FOLDER", tmp_path)
    with pytest.raises(ValueError, match=r"notes/forward\.toml.*titel.*sections\[0\]"):
        texts.notes("forward")
