import pytest

from tutor.errors import InputError
from tutor.lab.csv_file import read_table
from tutor.lab.setup import Task


@pytest.fixture
def read(tmp_path):
    def read_text(text):
        (tmp_path / "data.csv").write_bytes(text if isinstance(text, bytes) else text.encode())
        return read_table(str(tmp_path / "data.csv"))

    return read_text


@pytest.mark.parametrize(
    "text",
    [
        "1.5,10,no\n2.5,30,yes\n3.5,15,no\n",
        "hours,marks,passed\n1.5,10,no\n2.5,30,yes\n3.5,15,no",
        "\ufeffhours;marks;passed\r\n1,5;10;no\r\n;;\r\n\r\n2,5;30;yes\r\n3,5;15;No\r\n",
        "1.5,10,no\u200b\n2.5,30,\u202eyes\n3.5,15,no\n",
        "sep=;\n1.5;10;no\n2.5;30;yes\n3.5;15;no\n",
        'My class, 2026\n\n,hours,marks,passed,\n,"1.5", 1e1 ,"no",\n,2.5,+30, yes,\n,3.5,15.0,no,\n',
        "hours\tmarks\tpassed\r1.5\t10\tno\r2.5\t30\tyes\r3.5\t15\tno\r",
        '"1,5",10,no\n"2,5",30,yes\n"3,5",15,no\n',
    ],
)
def test_the_ways_that_spreadsheets_save_the_same_table(read, text):
    table = read(text)
    assert table.spots.tolist() == [[-2, -2], [0, 2], [2, -1]]
    assert (table.answers.tolist(), table.classes) == ([0, 1, 0], ("no", "yes"))
    first, second = ("“hours”", "“marks”") if "hours" in text else ("column 1", "column 2")
    assert (
        table.note == f"x₁ is {first} (1.5 to 3.5), and x₂ is {second} (10 to 30). Each is scaled to run from −2 to 2."
    )


def test_numbers_as_labels_are_in_order_and_a_column_may_be_constant(read):
    table = read("0,7,10\n1,7,-1\n2,7,2\n4,7,2.0\n")
    assert (table.task, table.classes) == (Task.THREE_CLASSES, ("-1", "2", "10"))
    assert (table.answers.tolist(), table.spots[:, 1].tolist()) == ([2, 0, 1, 1], [0] * 4)
    assert "(always 7). A column that never changes becomes 0" in table.note
    assert "three labels: “-1”, “2” and “10”" in table.note


@pytest.mark.parametrize(
    ("text", "task"),
    [
        (",hours,marks,passed\n4,1,10,no\n0,2,30,yes\n9,3,15,no\n", Task.TWO_CLASSES),
        ("1,1,10,no\n2,2,30,yes\n3,3,15,no\n", Task.TWO_CLASSES),
        ('"","hours","passed"\n"1",1,0\n"2",2,1\n"3",3,0\n', Task.CURVE),
        ("S. No.;hours;marks\n7;1;0\n8;2;1\n12;3;0\n", Task.CURVE),
    ],
)
def test_a_column_that_numbers_the_rows_is_not_an_input(read, text, task):
    table = read(text)
    assert (table.task, table.spots[:, 0].tolist()) == (task, [-2, 0, 2])
    assert table.note.startswith("The first column only numbers the rows")


def test_an_input_may_count_too(read):
    assert read("day,marks,passed\n1,10,no\n2,30,yes\n3,15,no\n").spots.tolist() == [[-2, -2], [0, 2], [2, -1]]


def test_two_columns_are_a_curve(read):
    table = read("x,y\n−1,100\n0,400\n3,500\n")
    assert (table.task, table.spots.tolist(), table.answers.tolist()) == (Task.CURVE, [[-2], [-1], [2]], [-2, 1, 2])


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("", "no rows of numbers"),
        ("a,b,c\n1,2,x\n\n3,oops,y\n", "line 4: “oops” is not a plain number"),
        ("oops,2,x\n3,4,y\n5,6,y\n", "line 1: “oops”"),
        ("a,b,c\nNA,NA,x\n3,4,y\n5,6,x\n", "line 2: “NA”"),
        ("1,2,x\n3,,y\n", "line 2: a value is missing"),
        ("1,2,x\n3,4\n5,6,y\n", "line 2: it has 2 values, but the table has 3 columns"),
        ("x,y\n1,\n2,3\n4,5\n", "line 2: it has 1 value"),
        ("a,b,label\n1,2,\n2,3,\n", "line 2: it has 2 values"),
        ("1,2,yes\n3,4,no\n" * 6 + "5,6,yse\n", "line 13: no other row has the label “yse”"),
        ("1,2,x\nnan,4,y\n", "line 2: “nan”"),
        ("1,2,x\n1e999,4,y\n", "line 2: “1e999” is too large"),
        ('"1,200",2,x\n900,4,y\n', "line 1: the comma in “1,200” is unclear"),
        ("1.200;2,5;x\n900;4;y\n", "line 1: the comma in “2,5” is unclear"),
        ("1.200;2;x\n900;4;y\n", "line 1: the point in “1.200” is unclear"),
        ("1,200\t2\tx\n900\t4\ty\n", "line 1: the comma in “1,200” is unclear"),
        ('1,2,x\n3,4,"y\n5,6,x\n7,8,y\n', "line 2: a value runs on to the next line"),
        ("1,no\n2,yes\n", "line 1: “no” is not a plain number, such as −1234.5. The lab needs two inputs and then"),
        ("1,2,3,x\n4,5,6,y\n", "line 1: it has 4 columns"),
        ("1,2,a\n1,2,b\n1,2,c\n1,2,d\n", "line 4: “d” is a fourth label"),
        ("1,2,x\n3,4,x\n", "every row has the label “x”"),
        ("1,2,x\n3,4,y\n" * 1001, "2,002 rows, and the lab takes up to 2,000"),
        ("1,2,x\n" * 200_000, "too large"),
        ("1,2,é\n3,4,y\n".encode("cp1252"), "not UTF-8"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_bad_file_is_refused_with_its_line(read, text, said):
    with pytest.raises(InputError, match=r"data\.csv: ") as refusal:
        read(text)
    assert said in str(refusal.value)


def test_a_label_can_not_command_the_terminal(read):
    assert read("1,2,\x1b[2Jx\n3,4,y\n").classes == ("?[2Jx", "y")
