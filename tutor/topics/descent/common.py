"""What the descents share."""

from tutor.engine.worksheet import Worksheet

IN_A_STEP = ("ascent", "eta-dropped")


def shifted(variable: str, by: int) -> str:
    return f"({variable} {'-' if by > 0 else '+'} {abs(by)})"


def never_stalls(sheet: Worksheet) -> bool:
    return all(sheet.exact[step.id] != sheet.exact[step.replaces] for step in sheet.covered if step.replaces)
