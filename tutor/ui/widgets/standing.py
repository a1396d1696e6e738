"""A skill's standing, written the same way wherever it shows."""

from rich.text import Text

from tutor.practice.coach.report import Standing


def sign(standing: Standing) -> Text:
    return Text("!", "warn") if standing.is_due else Text("●", "good") if standing.ready else Text(" ")
