import pytest

from tests.support.pdfs import Pdf


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def printed(cli, tmp_path):
    """Runs `nn-tutor print`, and reads what it wrote."""

    def run(*words):
        status, _, errors = cli("print", *words, "-o", "printed.pdf", "--force")
        assert status == 0, errors
        return Pdf((tmp_path / "printed.pdf").read_bytes())

    return run
