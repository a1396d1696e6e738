"""The options of `nn-tutor print`, and the files that it writes."""

import sys
from pathlib import Path

import pytest

from tests.support.pdfs import Pdf
from tests.support.sheets import CASES
from tutor.cli import main
from tutor.commands import pdf

SMALL = ("print", "losses.squared", "--count", 1)
TWO_PAGES = "It has 2 pages. The answers start on page 2.\n"


def test_it_overwrites_only_when_told_to(cli):
    Path("sheet.pdf").write_text("mine")
    status, _, errors = cli(*SMALL, "-o", "sheet.pdf")
    assert (status, Path("sheet.pdf").read_text(), "--force" in errors) == (2, "mine", True)
    assert cli(*SMALL, "-o", "sheet.pdf", "--force") == (0, f"Wrote sheet.pdf.\n{TWO_PAGES}", "")
    assert len(Pdf("sheet.pdf").codes) == 1
    assert [path.name for path in Path().iterdir()] == ["sheet.pdf"]


def test_a_file_that_is_no_pdf_is_never_replaced(cli):
    Path("notes.toml").write_text("mine")
    assert cli(*SMALL, "-o", "notes.toml", "--force")[1] == f"Wrote notes.toml.pdf.\n{TWO_PAGES}"
    assert Path("notes.toml").read_text() == "mine"


def test_the_file_is_named_after_what_is_printed(cli):
    assert cli(*SMALL)[1] == f"Wrote losses.squared.pdf.\n{TWO_PAGES}"
    assert cli("print", CASES / "mazur.toml")[1].splitlines()[0] == "Wrote mazur.pdf."


def test_it_can_write_to_standard_output(capsysbinary):
    assert main(["print", "formulas", "-o", "-"]) == 0
    assert len(Pdf(capsysbinary.readouterr().out).pages) == 2


def test_without_the_extra_it_says_how_to_install_it(cli, monkeypatch):
    monkeypatch.setitem(sys.modules, "typst", None)
    status, _, errors = cli("print", "formulas")
    assert (status, 'pip install ".[print]"' in errors) == (2, True)


def test_a_long_job_tells_its_progress(cli, monkeypatch):
    monkeypatch.setattr(pdf, "_QUIET_START", 0)
    monkeypatch.setattr(pdf, "_BETWEEN_LOG_LINES", 0)
    errors = cli("print", "parameters.part", "--copies", 3)[2]
    assert "copy 3 of 3" in errors and "Typesetting: 50%" in errors


def test_a_data_folder_that_cannot_be_written_costs_only_the_codes(cli, home):
    home.write_text("a file is in the way")
    status, out, errors = cli("print", CASES / "mazur.toml")
    assert (status, out.splitlines()[0], "codes will not work" in errors) == (0, "Wrote mazur.pdf.", True)


@pytest.mark.parametrize(
    ("words", "said"),
    [
        ("forward --count 0", "1 to 100"),
        ("forward --copies 201", "1 to 200"),
        ("forward --copies 200 --count 100", "smaller batches"),
        ("forward --seed 1000000000000000", "15 digits"),
        ("forward --minutes 5", "only for `print paper`"),
        ("forward -o nowhere/sheet.pdf", "folder does not exist"),
        ("forward -o .", "name of a file"),
        ("formulas --copies 2", "all be the same"),
        ("formulas --count 2", "no --count"),
        ("real-gate --copies 2", "all be the same"),
        ("paper --preset real-gate --copies 2", "all be the same"),
        ("paper --count 66", "1 to 65"),
        ("paper --count 3 --questions 4", "Give one of them"),
        ("forwrad", "Did you mean forward?"),
        ("long.toml", "too large to print"),
    ],
)
def test_what_is_refused(cli, words, said):
    Path("long.toml").write_text('kind = "descent"\nloss = "w^2"\nstart = { w = 1 }\neta = 0.001\nsteps = 600')
    status, _, errors = cli("print", *words.split())
    assert (status, list(Path().glob("*.pdf"))) == (2, [])
    assert said in errors
