"""A line that holds several values is split into those that were meant."""

import pytest

from tutor.engine.several import split_values


@pytest.mark.parametrize(
    ("typed", "most", "values"),
    [
        ("-0.75 2.5; 0.5 -3", 6, "-0.75|2.5|0.5|-3"),
        ("[[-0.75,2.5],[0.5,-3]], [-4.25,2.5]", 6, "-0.75|2.5|0.5|-3|-4.25|2.5"),
        ("W = [[1, 2], [3, 4]], b = [5 -6]", 6, "1|2|3|4|5|-6"),
        ("[1 2] [3 4]", 4, "1|2|3|4"),
        ("1,5; 2,5", 4, "1|5|2|5"),
        ("1,5; 2,5", 2, "1,5|2,5"),
        ("1,2, 3", 3, "1|2|3"),
        ("2 - 1, (1 + 2)/(3 - 1)", 3, "2 - 1|(1 + 2)/(3 - 1)"),
        ("h1 = 2, h2 = -1", 2, "h1 = 2|h2 = -1"),
        ("2 -1", 2, "2|-1"),
    ],
)
def test_a_line_is_split_into_the_values_meant(typed, most, values):
    assert split_values(typed, most) == values.split("|")


def test_a_row_of_three_is_not_taken_for_a_decimal_comma():
    assert split_values("1,2,3; 4,5,6", 7) == ["1", "2", "3", "4", "5", "6"]
