"""The PDF is read back, and compared with what `solve` prints."""

import re
import shutil
from collections import Counter

import pytest

from tests.support.pdfs import KEY, NUMBER, Pdf, plain, squashed
from tests.support.sheets import CASES
from tutor import texts, topics
from tutor.practice.problem import draw


def drawn_by(pdf):
    return re.findall(r"(\w+\.[\w-]+) --seed (-?\d+)", pdf.key)


def numbers(text):
    return {float(each.replace("−", "-")) for each in re.findall(NUMBER, text)}


def check_the_key(text, solved):
    """The values that end the worked lines are `solve`'s, in its order."""
    printed = iter(float(each.replace("−", "-")) for each in re.findall(rf"[=≈]\s*({NUMBER})\s*$", text, re.MULTILINE))
    for step in solved["steps"]:
        if step["asked"] and not isinstance(step["value"], str):
            assert pytest.approx(step["value"], rel=5e-5, abs=6e-5) in printed, (step, text)
        elif step["id"] in solved["ask"] and isinstance(step["value"], str):
            assert Counter(squashed(step["value"])) <= Counter(squashed(text)), (step, text)


@pytest.mark.parametrize("topic", topics.TOPICS)
def test_every_skill_is_whole_on_its_page_and_answered_only_in_the_key(printed, cli, topic):
    skills = topics.skill_ids(topic)
    pdf = printed(topic, "--count", len(skills), "--seed", 20)
    assert [skill for skill, _ in drawn_by(pdf)] == skills
    assert list(pdf.faults()) == []
    is_key = [bool(KEY.search(page)) for page in pdf.pages]
    assert is_key == sorted(is_key) and KEY.search(pdf.pages[is_key.index(True)][:80])
    for (skill, seed), question, key in zip(drawn_by(pdf), pdf.items(pdf.questions), pdf.items(pdf.key), strict=True):
        solved, sheet = cli("solve", skill, "--seed", seed, "--json")[1], draw(skill, int(seed)).sheet
        check_the_key(key, solved)
        assert Counter(squashed(solved["question"])) <= Counter(squashed(question)), skill
        needed = {sheet.givens[id] for step in sheet.covered for id in step.formula.needs if id in sheet.givens}
        assert all(squashed(given) in squashed(question) for given in needed), skill
        # A whole number or a round one may be on the page by chance, as a label or a tick on an axis.
        answers = {round(step["value"], 4) for step in solved["steps"] if isinstance(step["value"], float)}
        givens = numbers(plain(" ".join([*sheet.givens.values(), sheet.question])))
        assert {each for each in answers - givens if each != round(each, 1)}.isdisjoint(numbers(question)), skill
        assert "✓" not in question and "Answer" not in question


def test_no_whole_answer_is_on_a_question_page_either(printed, cli):
    pdf = printed("parameters.total", "--seed", 3)
    for (skill, seed), question in zip(drawn_by(pdf), pdf.items(pdf.questions), strict=True):
        assert cli("solve", skill, "--seed", seed, "--json")[1]["steps"][-1]["value"] not in numbers(question)


def test_the_boxes_do_not_show_which_samples_cause_an_update(printed):
    for question in (pdf := printed("perceptron.epoch", "--count", 4, "--seed", 1)).items(pdf.questions):
        assert squashed(question).count("neww1") == squashed(question).count("Sample") > 1


@pytest.mark.parametrize("folder", [CASES, CASES / "courses"], ids=["cases", "courses"])
def test_a_folder_of_textbook_problems(printed, cli, folder):
    pdf = printed(folder)
    assert list(pdf.faults()) == []
    assert len(pdf.codes) == len(list(folder.glob("*.toml")))
    for code, key in zip(pdf.codes, pdf.items(pdf.key), strict=True):
        check_the_key(key, cli("solve", code, "--json")[1])


def test_a_seed_gives_the_same_sheet_and_starts_with_that_seeds_problem(printed):
    first, again, other = (printed("forward.relu", "--count", 3, "--seed", seed) for seed in (7, 7, 70))
    assert first.pages == again.pages != other.pages
    assert drawn_by(first) == [("forward.relu", seed) for seed in "789"]


def test_copies_differ_and_no_sheet_of_paper_holds_two_of_them(printed):
    pdf = printed("parameters", "--count", 4, "--copies", 5, "--seed", 1)
    skills = [skill for skill, _ in drawn_by(pdf)]
    assert len(set(pdf.codes)) == 20 and skills == skills[:4] * 5
    owners = [set(re.findall(r"Copy \d+ · \w+", page)) for page in pdf.pages]
    assert all(len(set().union(*owners[at : at + 2])) == 1 for at in range(0, len(owners), 2))
    in_order = list(dict.fromkeys(name for names in owners for name in names))
    assert in_order == [f"Copy {copy} · {part}" for part in ("Worksheet", "Answers") for copy in range(1, 6)]


def test_a_teacher_is_told_where_the_keys_start(cli, tmp_path):
    said = cli("print", "forward", "--count", 4, "--copies", 6, "-o", "class.pdf")[1]
    pages = Pdf((tmp_path / "class.pdf").read_bytes()).pages
    first = next(number for number, page in enumerate(pages, 1) if KEY.search(page))
    assert f"The answers start on page {first}." in said


def test_a_problem_that_runs_on_is_named_on_its_next_page(printed):
    first, second, *_ = printed(CASES / "mazur.toml").pages
    assert ("1 (continued)" in first, "1 (continued)" in second) == (False, True)


def test_a_question_says_how_to_round_only_if_it_needs_rounding(printed):
    assert "If you round, keep 3" in " ".join(
        printed("perceptron.distance", "--count", 1, "--seed", 41).questions.split()
    )
    assert "round" not in printed("parameters.total", "--count", 1, "--seed", 1).questions


@pytest.mark.parametrize(("title", "is_missing"), [("Übung η", False), ("Sheet \U00018b00", True)])
def test_a_title_that_no_font_can_show_gets_a_warning(cli, title, is_missing):
    status, _, errors = cli("print", "forward.relu", "--count", 1, "--title", title)
    assert (status, "no font on this computer" in errors) == (0, is_missing)


def test_a_skill_with_few_problems_still_fills_a_long_sheet(printed):
    assert len(printed("perceptron.derive", "--count", 40).codes) == 40


@pytest.mark.parametrize("title", ['#panic("x") $x^2$ *b* _i_ <a> @r \\ -- "q" // c', "W" * 120, "= [#x"])
def test_a_title_stays_text(printed, tmp_path, title):
    shutil.copy(CASES / "forward-relu.toml", "plain.toml")
    text = re.sub("(?m)^title.*", "", (tmp_path / "plain.toml").read_text())
    (tmp_path / "titled.toml").write_text(f"title = '{title}'\n{text}")
    for pdf in (printed("titled.toml"), printed("plain.toml", f"--title={title}")):
        assert title.replace(" ", "") in re.sub(r"\s", "", pdf.pages[0])
        assert list(pdf.faults()) == []


def test_the_formula_sheet_has_every_formula_and_trap_on_two_sides_of_a4(printed):
    pdf = printed("formulas")
    assert [tuple(map(round, size)) for size in pdf.sizes] == [(595, 842)] * 2
    assert list(pdf.faults(margin=25)) == []
    found = squashed("".join(pdf.pages))
    for topic in topics.TOPICS:
        traps = texts.notes(topic).sections[-1].text
        for text in (traps, *(f"{name} {formula}" for name, formula in texts.topic(topic).formulas)):
            assert all(squashed(words) in found for words in re.findall(r"[a-z]{2,}(?:\s+[a-z]{2,})+", text)), text
