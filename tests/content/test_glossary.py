"""The glossary holds what students meet, and finds it however it is typed."""

import re

import pytest

from tests.support.sheets import SKILLS
from tutor import glossary, texts
from tutor.topics import TOPICS

# What papers and books expect a student to know, with the topic that teaches each.
EXPECTED = {
    "perceptron": ["hyperplane", "classification"],
    "separability": ["Minsky and Papert"],
    "activations": ["dying ReLU", "identity activation"],
    "forward": ["affine", "MLP", "dense", "W⁽ˡ⁾"],
    "softmax": ["categorical cross-entropy", "multi-class"],
    "losses": [
        "regularisation",
        "overfitting",
        "logistic regression",
        "bias and variance",
        "regression",
        "data loss",
        "ŷ",
    ],
    "descent": ["SGD", "∇L"],
    "backprop": ["initialisation", "symmetry breaking", "δ⁽ˡ⁾"],
}
NEEDS_NO_ENTRY = set("−×½…“”’⁰¹³⁴⁵⁶⁷⁸⁹⁻⁺₀₃₄₅₆₇₈₉ᵢⱼₖ")  # school arithmetic, punctuation and more digits


@pytest.mark.parametrize(("topic", "term"), [(topic, term) for topic, terms in EXPECTED.items() for term in terms])
def test_an_expected_term_is_defined_taught_and_tested(topic, term):
    def is_in(text):
        return re.search(rf"(?<!logistic )(?<!\w){re.escape(term)}", " ".join(text.split()), re.IGNORECASE)

    found = glossary.named(term)[0]
    assert (found, texts.glossary()[found].topic) == (term, topic) or not term.isascii()
    assert any(is_in(section.text) for section in texts.notes(topic).sections)
    assert any(is_in(statement.text) for each in TOPICS for statement in texts.statements(each))


def test_each_symbol_in_a_question_card_or_statement_has_an_entry():
    shown = [statement.text for topic in TOPICS for statement in texts.statements(topic)]
    shown += [part for topic in TOPICS for row in texts.topic(topic).formulas for part in row]
    for sheet in (skill.draw(seed)[1] for skill in SKILLS.values() for seed in range(3)):
        shown += [sheet.question, *(step.symbol for step in sheet.covered)]
    explained = "".join(term.symbol for term in texts.glossary().values())
    assert {char for char in "".join(shown) if not char.isascii()} - NEEDS_NO_ENTRY - set(explained) == set()


def test_each_term_has_a_topic_whole_sentences_and_is_found_first_by_its_name():
    places = [(*TOPICS, "").index(term.topic) for term in texts.glossary().values()]
    assert places == sorted(places)
    for name, term in texts.glossary().items():
        assert (term.means[-1], term.example[-1]) == (".", "."), name
        assert glossary.search(name)[0] == name


@pytest.mark.parametrize(
    ("typed", "term"),
    [
        ("Regularization", "regularisation"),
        ("initializ", "initialisation"),
        ("multiclass", "multi-class"),
        ("multilayer perceptron", "MLP"),
        ("fully-connected", "dense"),
        ("cross entropy", "categorical cross-entropy"),
        ("bias variance", "bias and variance"),
        ("papert", "Minsky and Papert"),
        ("logits", "logit"),
        ("eta", "learning rate"),
        ("η", "learning rate"),
        ("delta", "error signal"),
        ("δ", "error signal"),
        ("Δ", "change"),
        ("σ", "sigmoid"),
        ("Σ", "sum"),
        ("∇", "gradient"),
        ("nabla", "gradient"),
        ("yhat", "y hat"),
        ("ŷ", "y hat"),
        ("W^(l)", "raised number"),
        ("t", "target"),
        ("rubber band", "convex hull"),
    ],
)
def test_a_term_is_found_by_its_other_names_spellings_and_symbols(typed, term):
    assert glossary.search(typed)[0] == term


@pytest.mark.parametrize("typed", ["zzz", "[/", "(((", "\\"])
def test_what_is_no_term_finds_nothing(typed):
    assert glossary.search(typed) == []
