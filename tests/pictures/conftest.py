import pytest

from tutor.ui.medium import use_palette


@pytest.fixture(autouse=True)
def dark_palette():
    use_palette("dark")
    yield
    use_palette("dark")
