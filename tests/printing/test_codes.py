"""A code opens the problem that it was printed beside, and never another."""

import shutil
from dataclasses import replace
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.support.sheets import CASES, SKILLS
from tutor import topics
from tutor.errors import InputError
from tutor.practice.codes import finding, making, recipes, spelling
from tutor.practice.codes.finding import find
from tutor.practice.problem import draw
from tutor.store.folder import Store

SYMBOLS = "0123456789ABCDEFGHJKMNPQRSTVWXYZ"


@pytest.fixture
def store(session):
    return session.store


def test_every_skill_has_a_code_of_twelve_symbols_that_opens_it(store):
    for skill in SKILLS:
        problem = draw(skill, 999_999)
        code = making.code_of(problem)
        assert len(code) == len("7K2M-Q4XP-9DAB")
        assert find(code, store).what[:3] == problem[:3]


@given(st.integers(-(10**15), 10**15), st.integers(0, 2**20 - 1), st.lists(st.sampled_from(list(SKILLS)), max_size=9))
def test_any_recipe_comes_back_from_its_code(seed, fingerprint, sources):
    for recipe in (recipes.Drawn(127, seed), recipes.OnPaper(64, seed, 65, tuple(sources))):
        code = spelling.written(recipes.pack(recipe, fingerprint))
        assert recipes.unpack(spelling.read(code).number) == (recipe, fingerprint)


def test_it_is_read_as_people_type_it(store):
    code = next(code for seed in range(99) if {"0", "1"} <= set(code := making.code_of(draw("losses.squared", seed))))
    forms = [code.lower(), code.replace("-", ""), f" {code.replace('-', ' ')} ", code.replace("-", "–")]
    forms.append(code.replace("0", "o").replace("1", "l"))
    assert {spelling.read(form) for form in forms} == {spelling.read(code)}


def test_one_wrong_symbol_or_two_swapped_is_called_a_typing_mistake():
    release, *symbols = making.code_of(draw("forward.relu", 5)).replace("-", "")
    slips = [[*symbols[:at], other, *symbols[at + 1 :]] for at in range(11) for other in SYMBOLS + "U"]
    slips += [[*symbols[:at], symbols[at + 1], symbols[at], *symbols[at + 2 :]] for at in range(10)]
    for slip in (each for each in slips if each != symbols):
        with pytest.raises(InputError, match="typing mistake"):
            spelling.read(release + "".join(slip))


def printed_by(version, monkeypatch, problem):
    with monkeypatch.context() as then:
        then.setattr(spelling, "__version__", version)
        return making.code_of(problem)


def test_another_versions_code_opens_a_problem_that_has_not_changed(store, monkeypatch):
    problem = draw("forward.relu", 5)
    found = find(printed_by("0.3.0", monkeypatch, problem), store)
    assert (found.what.givens, found.is_from_this_release) == (problem.givens, False)


@pytest.mark.parametrize("version", ["0.3.0", spelling.__version__])
def test_a_code_whose_seed_now_gives_another_problem_is_refused(store, monkeypatch, version):
    for seed in range(20):
        as_it_was_then = draw("losses.squared", seed + 1000)._replace(seed=seed)
        with pytest.raises(InputError, match="another version"):
            find(printed_by(version, monkeypatch, as_it_was_then), store)


def test_a_code_is_refused_if_its_options_now_come_in_another_order(store):
    problem = draw("descent.rate", 1)
    step = problem.sheet.asked[-1]
    step.answer = replace(step.answer, options=step.answer.options[::-1])
    with pytest.raises(InputError, match="another version"):
        find(making.code_of(problem), store)


def test_a_new_skill_spoils_no_code(store, monkeypatch):
    code = making.code_of(draw("softmax.network", 4))
    monkeypatch.setattr(finding.topics, "skill_ids", lambda source="", old=topics.skill_ids: old(source)[::-1])
    assert find(code, store).what.skill == "softmax.network"


def test_the_code_of_a_file_opens_it_as_it_was_printed(printed, cli, home, tmp_path):
    shutil.copy(CASES / "forward-relu.toml", "sheet.toml")
    (code,), before = printed("sheet.toml").codes, cli("solve", "sheet.toml", "--json")
    Path("sheet.toml").write_text(Path("sheet.toml").read_text().replace("0.5", "0.7"))
    assert cli("solve", code, "--json") == before != cli("solve", "sheet.toml", "--json")
    assert cli("check", code, "a.2.1=3.5")[0] == 0
    assert find(code, Store(home / "learners" / "asha")).what.givens == find(code, Store(home)).what.givens

    elsewhere = Store(tmp_path / "elsewhere")
    with pytest.raises(InputError, match="from a file"):
        find(code, elsewhere)
    elsewhere.shelf.folder.mkdir(parents=True)
    shutil.copy(CASES / "forward-relu.toml", elsewhere.shelf.folder / "mine.toml")
    assert find(code, elsewhere).what.givens == find(code, Store(home)).what.givens


@pytest.mark.parametrize("options", [(), ("--preset", "weak"), ("--preset", "study-notes"), ("--topics", "Forward")])
def test_each_code_on_a_paper_opens_that_paper_at_its_question(printed, cli, store, options):
    codes = printed("paper", "--seed", 12, *options).codes
    questions = cli("exam", "--json", "--seed", 12, *options)[1]["questions"]
    for at in (0, len(codes) - 1):
        paper = find(codes[at], store).what
        assert paper.at == at
        assert [each.skill for each in paper.questions] == [each["skill"] for each in questions]
    assert "marked whole" in cli("solve", codes[0])[2]
