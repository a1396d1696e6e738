"""Each statement from a template is judged again from its words alone, with NumPy and finite differences."""

import re
from random import Random

import pytest

from tests.content.judges import NUMBER, holds
from tutor import texts
from tutor.topics import TOPICS, templates

TEMPLATES = {f"{topic}.{each.id}".replace("computed-", ""): each for topic in TOPICS for each in templates.of(topic)}


@pytest.mark.parametrize("name", TEMPLATES)
def test_a_key_agrees_with_computation(name):
    rng = Random(0)
    made = [TEMPLATES[name].statement(rng, true=true) for true in (True, False) * 60]
    for each in made:
        assert holds(name, each.text) == each.true, each.text
        assert len(each.text) <= 135 and 0 < len(each.why) <= 125, each.text
    assert len({each.text for each in made}) > 60


@pytest.mark.parametrize("name", TEMPLATES)
def test_each_wording_is_sometimes_true_and_sometimes_false(name):
    rng = Random(0)
    true, false = (
        {re.sub(NUMBER, "#", TEMPLATES[name].statement(rng, true=key).text.replace("−", "-")) for _ in range(60)}
        for key in (True, False)
    )
    assert true == false


def test_no_template_takes_the_id_of_a_written_statement():
    assert not any(each.id.startswith("computed-") for topic in TOPICS for each in texts.statements(topic))
