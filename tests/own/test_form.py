import tomllib
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.support.sheets import CASES, SKILLS
from tutor import texts
from tutor.errors import InputError
from tutor.practice.own.form import Form
from tutor.practice.own.matrices import read_matrix
from tutor.practice.own.sketch import sketch
from tutor.problems.files import KINDS, from_keys, read_file, to_keys, to_toml

FILES = sorted([*CASES.glob("*.toml"), *texts.FOLDER.glob("examples/*.toml")])


@pytest.mark.parametrize(
    "typed",
    [
        "0.15 0.2; -0.25 3",
        "[[.15,.2],[-.25,3]]",
        "0.15\t0.2\r\n−0.25\t3\r\n",
        "W1 = [0.15, 0.2; - 0.25, 3.0]",
        "array([[ 0.15,  0.2 ],\n       [-0.25,  3.  ]])",
        "[[ 0.15  0.2 ]\n [-0.25  3.  ]]",
        "((0.15, 0.2), (-0.25, 3))",
        "0,15 0,2; -0,25 3",
    ],
)
def test_a_matrix_as_people_have_it(typed):
    assert read_matrix(typed) == [[0.15, 0.2], [-0.25, 3]]


def test_what_no_decimal_can_say_stays_text():
    assert read_matrix("1/3 ln 3; ln(2), 2") == [["1/3", "ln 3"], ["ln(2)", 2]]


@pytest.mark.parametrize("path", FILES, ids=lambda path: path.stem)
def test_a_file_comes_through_the_form_and_back_unchanged(path):
    givens = read_file(path)
    errors, edited, _ = Form(to_keys(givens)["kind"], givens).outcome()
    assert errors == {}
    before, after = givens.build(), from_keys(tomllib.loads(to_toml(edited))).build()
    assert (after.exact, after.question, edited.title) == (before.exact, before.question, givens.title)


def filled(**typed):
    form = Form("network")
    form.texts = {"sizes": "3-2", "x": "1 2 3", "layer 1 weights": "1 2 3; 4 5 6"} | {
        key.replace("_", " "): text for key, text in typed.items()
    }
    return form


@pytest.mark.parametrize(
    ("typed", "field", "said"),
    [
        ({"layer_1_weights": "1 4; 2 5; 3 6"}, "layer 1 weights", "would fit transposed"),
        ({"layer_1_weights": "1 2 3; 4 five 6"}, "layer 1 weights", "“five”"),
        ({"layer_1_bias": "1 2 3"}, "layer 1 bias", "expected 2 values"),
        ({"x": "1 2"}, "x", "expected 3 values"),
        ({"loss": "squared"}, "target", "needed"),
        ({"loss": "binary-cross-entropy", "target": "1 5"}, "target", "from 0 to 1"),
        ({"loss": "squared", "target": "1 0", "eta": "1", "epochs": "0.5"}, "epochs", "whole number"),
        ({"sizes": "999-999"}, "sizes", "use a file"),
    ],
)
def test_an_error_shows_at_its_field(typed, field, said):
    errors = filled(**typed).outcome().errors
    assert list(errors) == [field]
    assert said in errors[field]


@pytest.mark.parametrize("skill", [skill for skill in SKILLS if not skill.endswith("concepts")])
def test_a_skills_problem_as_a_file_is_the_same_problem(cli, tmp_path, skill):
    solved = cli("solve", skill, "--seed", 2, "--json")[1]
    status, text, _ = cli("new", skill, "--seed", 2)
    assert status == (0 if solved["problem"]["kind"] in KINDS else 2)
    if not status:
        (tmp_path / "p.toml").write_text(text, encoding="utf-8")
        assert cli("solve", tmp_path / "p.toml", "--json")[1]["steps"] == solved["steps"]


@pytest.mark.parametrize("kind", KINDS)
def test_a_starter_file_is_commented_and_works(cli, kind):
    text = cli("new", kind)[1]
    assert "#" in text
    assert to_keys(givens := from_keys(tomllib.loads(text)))["kind"] == kind
    assert givens.build().asked


ODD = st.recursive(
    st.sampled_from(
        [0, 1, -1, 2, 0.5, 10**30, 1e300, float("nan"), True, "", "relu", "9^9^9", "1/0", "w", "z.1.1", "sum"]
    ),
    lambda inner: (
        st.lists(inner, max_size=3) | st.dictionaries(st.sampled_from(["w", "weights", ""]), inner, max_size=2)
    ),
    max_leaves=5,
)
KEYS = """kind x target loss eta batch epochs l2 ask layers weights bias activation leak
labels tie rule then sizes logits class start steps"""


@pytest.mark.parametrize("kind", KINDS)
@given(key=st.sampled_from(KEYS.split()), value=ODD, in_a_layer=st.booleans())
def test_any_value_at_any_key_gives_a_worksheet_or_a_clear_error(kind, key, value, in_a_layer):
    keys = tomllib.loads((texts.FOLDER / "examples" / f"{kind}.toml").read_text(encoding="utf-8"))
    (keys["layers"][0] if in_a_layer and "layers" in keys else keys)[key] = value
    with suppress(InputError):
        assert from_keys(keys).build().question


@pytest.mark.parametrize("kind", KINDS)
@given(data=st.data(), text=st.text("0123.,;-/ []()w=e", max_size=8))
def test_any_text_in_any_field_gives_a_problem_or_an_error(kind, data, text):
    form = Form(kind, read_file(texts.FOLDER / "examples" / f"{kind}.toml"))
    form.texts[data.draw(st.sampled_from([field.key for field in form.fields() if not field.choices]))] = text
    sketch(form.entries)
    errors, givens, _ = form.outcome()
    assert bool(errors) != bool(givens)


@pytest.mark.parametrize(("eta", "diverges"), [(0.4, False), (0.9, False), (1, False), (1.1, True)])
def test_descent_on_w_squared_is_said_to_diverge_only_past_a_rate_of_one(eta, diverges):
    sheet = from_keys({"kind": "descent", "loss": "w^2", "start": {"w": 1}, "eta": eta, "steps": 3}).build()
    assert ("diverging" in sheet.remark) == diverges


@pytest.mark.parametrize("path", sorted((CASES / "courses").glob("*.toml")), ids=lambda path: path.stem)
def test_a_course_problem_can_be_typed_into_a_new_form(path):
    """The texts that editing shows are typed afresh, so nothing can come from the file."""
    givens = read_file(path)
    editing, fresh = Form(to_keys(givens)["kind"], givens), Form(to_keys(givens)["kind"])
    assert editing.outcome().givens == givens
    assert editing.filled.keys() <= {field.key for field in editing.fields()}
    fresh.texts = editing.filled
    errors, _, sheet = fresh.outcome()
    assert not errors
    assert sheet.exact == givens.build().exact


def test_extra_fields_are_shown_on_request_and_stay_once_they_are_used():
    def labels():
        return [field.label for field in form.fields()]

    form = Form("descent")
    assert labels() == ["Title", "L", "Start", "η", "Steps", "More options"]
    form.texts |= {"more": "yes", "optimiser": "momentum", "beta": "0.5"}
    assert labels()[6:] == ["Optimiser", "β", "Velocity", "State so far", "Gradients", "Decimals"]
    form.texts["more"] = "no"
    assert labels()[6:] == ["Optimiser", "β"]


@pytest.mark.parametrize(
    ("texts", "field", "said"),
    [
        ({"equation 2": "f = a/(x - 3)"}, "equation 2", "divides"),
        ({"equation 1": "a = x*q"}, "equation 1", "q"),
        ({"values": "3"}, "values", "such as x = 3"),
        ({"more": "yes", "train": "a", "eta": "1"}, "train", "comes from an equation"),
    ],
)
def test_a_graphs_error_shows_at_its_field(texts, field, said):
    form = Form("graph")
    form.texts = {"equation 1": "a = Wx", "equation 2": "f = a^2", "values": "x = 3, W = -2"} | texts
    assert said in form.outcome().errors[field]


def test_pasted_equations_each_get_a_field():
    form = Form("graph")
    form.texts["equation 1"] = form.on_one_line(form.fields()[1], ["z = wx + b", "", "ŷ = σ(z)"])
    form.spread_equations()
    form.texts["values"] = "w = 2, x = 0,5, b = -1"
    assert [form.text(field) for field in form.fields()[1:4]] == ["z = wx + b", "ŷ = σ(z)", ""]
    assert form.outcome().sheet.exact["grad.w"] == 0.125


@pytest.mark.parametrize(
    ("typed", "equations", "values"),
    [
        ("a = max(x, u), f = 2a", ["a = max(x, u)", "f = 2a"], None),
        (
            "g(p, q) = pq, and f = g(x, u), where x = 0,5 and u = −2.",
            ["g(p, q) = pq", "f = g(x, u)"],
            "x = 0,5, u = −2",
        ),
        ("x = 1, w₁ = 1/3", [], "x = 1, w₁ = 1/3"),
        ("y = Wx, with W = [1, 2; 3, 4]", ["y = Wx"], "W = [1, 2; 3, 4]"),
        ("k = 2; f = kx", ["k = 2", "f = kx"], None),
    ],
)
def test_a_sentence_is_shared_out_among_a_graphs_fields(typed, equations, values):
    form = Form("graph")
    form.texts["equation 1"] = typed
    form.spread_equations()
    assert [text for key, text in form.texts.items() if key.startswith("equation")] == equations
    assert form.texts.get("values") == values
