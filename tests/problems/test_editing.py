"""Saving a changed problem into its file keeps what the learner wrote there."""

import re
import tomllib

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from tutor import texts
from tutor.practice.own.form import Form
from tutor.problems.editing import edited_toml
from tutor.problems.files import KINDS, from_keys, from_toml, to_keys

TOP = """# Sheet 3
Kind = 'Network'   # the kind
X = [ 1.50,  2 ]   # inputs
"Train Bias" = true  # as usual
loss = "Squared"
target = 1  # wanted
"""
TABLES = f"""{TOP}
# hidden
[[Layers]]
weights = [
  [1, 2],  # first unit
  [3, 4],  # second unit
]
activation = "ReLU"  # function
theta = [1, 2]

[[Layers]]  # output
weights = [[5, 6]]
activation = "linear"
bias = 0.5  # one bias
# the end"""
INLINE = f"""{TOP}layers = [
    {{ weights = [[1, 2], [3, 4]], activation = "ReLU", theta = [1, 2] }},  # hidden
    {{ weights = [[5, 6]], activation = "linear", bias = 0.5 }},  # output
]
"""
EXAMPLES = [(texts.FOLDER / "examples" / f"{kind}.toml").read_text(encoding="utf-8") for kind in KINDS]


def loaded(text):
    return from_keys(tomllib.loads(text))


@pytest.mark.parametrize("text", [TABLES + "\n", INLINE, INLINE.replace("\n", "\r\n"), *EXAMPLES])
def test_saving_from_the_form_with_no_change_changes_nothing(text):
    givens = loaded(text)
    assert edited_toml(text, Form(to_keys(givens)["kind"], givens).outcome().givens) == text


@pytest.mark.parametrize(
    ("text", "old", "new"),
    [
        (TABLES + "\n", "[3, 4]", "[3, -4]"),
        (TABLES + "\n", "theta = [1, 2]", 'theta = [1, "1/3"]'),
        (TABLES + "\n", "= true", "= false"),
        (TABLES.replace("true", "false") + "\n", "= false", "= true"),
        (INLINE, "bias = 0.5", "bias = 2"),
        (INLINE, '"Squared"', '"half-squared"'),
        ('kind = "descent"\nloss = "θ^2"\ntheta = 1  # start\neta = 1\n', "theta = 1", "theta = 2"),
        ('kind = "descent"\nloss = "x y"\neta = 1\n[start]\nX = 1  # across\ny = 3\n', "y = 3", "y = 4"),
    ],
)
def test_only_the_changed_value_changes(text, old, new):
    assert edited_toml(text, loaded(text.replace(old, new))) == text.replace(old, new)


def test_a_threshold_takes_the_place_of_a_bias_of_0():
    text = 'kind = "perceptron"\nx = [ 1 ]\nweights = [1]\nbias = 0\n'
    assert edited_toml(text, replace(loaded(text), threshold=2)) == text.replace("bias = 0", "threshold = 2")


@pytest.mark.parametrize("old", ["eta = .5  # mine", 'kind = "count"\nsizes = [1, 2]  # mine'])
def test_a_file_that_has_become_something_else_is_rewritten_with_its_comments(old):
    text = edited_toml(old, loaded(INLINE))
    assert loaded(text) == loaded(INLINE)
    assert "# mine" in text


NUMBERS = st.sampled_from([1, 2, -0.25, 1e-7, "1/3"])
ROWS = st.lists(NUMBERS, min_size=1, max_size=2)
NEW_LAYERS = st.fixed_dictionaries(
    {"weights": st.lists(ROWS, min_size=1, max_size=2), "activation": st.sampled_from(["relu", "linear"])},
    optional={"bias": NUMBERS | ROWS},
)
CHANGES = st.fixed_dictionaries(
    {},
    optional={
        "title": st.text("a#\"'\\\x1b\x7fé\n", max_size=5),
        "eta": NUMBERS,
        "train_bias": st.booleans(),
        "delta_sign": st.sampled_from([1, -1]),
        "target": st.none() | NUMBERS | ROWS,
        "ask": st.lists(st.just("loss"), max_size=1),
    },
)


@pytest.mark.parametrize("text", [TABLES, INLINE], ids=["tables", "inline"])
@settings(max_examples=50)
@given(data=st.data())
def test_any_edits_load_back_and_keep_the_comments_and_the_rest(text, data):
    comments, edited = re.findall("#.*", text), text
    for _ in range(2):
        keys = to_keys(loaded(edited))
        layers = data.draw(st.lists(st.sampled_from(keys["layers"]) | NEW_LAYERS, min_size=1, max_size=4))
        givens = from_keys(keys | data.draw(CHANGES) | {"layers": layers})
        edited = edited_toml(edited, givens)
        assert from_toml(edited) == givens
        assert edited.startswith(TOP[: TOP.index("= true")])
        assert [comment for comment in comments if comment not in edited] == []
        assert ("[[Layers]]" in edited) == (text is TABLES)
