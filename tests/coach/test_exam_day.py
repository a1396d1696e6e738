"""Reading the date of the exam."""

from datetime import date

import pytest

from tutor.practice.coach.report import read_day

DAY = date(2027, 1, 10)


@pytest.mark.parametrize(
    "typed",
    ["2027-02-06", "6/2/2027", "6 Feb 2027", "6th February 2027", "Feb 6, 2027", "6 Feb 27", "6/2/27", "6 Feb '27"],
)
def test_an_exam_date_as_people_write_it(typed):
    assert read_day(typed, DAY) == date(2027, 2, 6)


def test_a_day_with_no_year_is_the_next_such_day():
    assert [read_day(typed, DAY) for typed in ("7 Feb", "9/1")] == [date(2027, 2, 7), date(2028, 1, 9)]
