"""Explains why a problem file is not TOML: which line, and what to write there."""

import re
import tomllib

from tutor.errors import InputError, printable, quoted
from tutor.problems.toml_repairs import repaired, without_comment

_LONGEST_SHOWN = 120  # characters of a line
_STARTS_A_STATEMENT = re.compile(r"\s*([\w\"' .-]+=|\[\[?\s*[A-Za-z]+\s*\]\]?\s*(#|$))")
_ADVICE = {  # by the words of tomllib's message
    "Cannot overwrite|Duplicate inline": "This key is given twice. Keep only one; a new layer starts with [[layers]].",
    "Cannot (declare|mutate|redefine)": "This table is given twice. Start each layer with [[layers]].",
    "Unescaped|hex value|Escaped character": "Inside double quotes, write \\\\ for a backslash.",
    "Illegal character|Unterminated|Expected \"'": 'Close the text with a quote on the same line, as in title = "Q1".',
    "invalid character": "It holds a character that can't be seen. Type the line again.",
    "Unclosed array": "Put a comma between values and between rows, as in [[1, 2], [3, 4]].",
    "inline table": "Write it on one line, with commas between the values, as in { x = 0, y = 1 }.",
    "declaration": "Start each layer with [[layers]], on a line of its own.",
    "Invalid value|Expected newline": 'Give one value, such as 0.5, "relu" or [1, 2].',
}
_OTHERWISE = "Each line is a key and its value, as in eta = 0.1. Start a comment with #."


def explained(text: str, error: tomllib.TOMLDecodeError) -> str:
    lines = text.replace("\r\n", "\n").rstrip().split("\n")
    position = re.search(r"at line (\d+)", str(error))  # before Python 3.14, only the message has it
    index = min(int(position[1]), len(lines)) - 1 if position else len(lines) - 1
    if not position and (opened := _line_of_an_open_quote(lines)) is not None:
        return _message(lines, opened, "The text that opens here is not closed. End it with the same three quotes.")
    start = _start_of_the_statement(lines, index if position else len(lines))
    if (start <= index and not position) or (start < index and _STARTS_A_STATEMENT.match(lines[index])):
        return _message(lines, start, "A bracket that opens here is not closed. Close it after the last value.")
    return _message(lines, index, _advice(lines[index], str(error), is_inside_a_list=start < index))


def _line_of_an_open_quote(lines: list[str]) -> int | None:
    quotes = [index for index, line in enumerate(lines) for _ in re.findall("\"{3}|'{3}", line)]
    return quotes[-1] if len(quotes) % 2 else None


def _start_of_the_statement(lines: list[str], index: int) -> int:
    """Returns the index of the line where a statement starts.

    A list may run over several lines. If it is never closed, tomllib only notices at a later line.
    """
    start, depth = 0, 0
    for number, line in enumerate(lines[:index]):
        code = re.sub(r"\"[^\"]*\"|'[^']*'", "", without_comment(line))
        depth += code.count("[") - code.count("]")
        if depth <= 0:
            start, depth = number + 1, 0
    return start


def _advice(line: str, reason: str, *, is_inside_a_list: bool) -> str:
    code = without_comment(line).strip()
    if code.startswith("```"):
        return "It marks a block of code in a web page or a chat. Remove each line that starts with ```."
    if re.search(r"=\s*(none|null|nil)?$", code, re.IGNORECASE):
        return "Give a value after the =, or remove the line."
    try:
        repairs = repaired(code, is_inside_a_list=is_inside_a_list)
    except InputError as error:
        return str(error)
    if list(map(printable, repairs)) == [printable(code)]:
        return "It holds a special kind of space. Type the line again, with ordinary spaces."
    if repairs:
        return ("Write one of these: " if len(repairs) > 1 else "Write: ") + "  or  ".join(map(_shortened, repairs))
    return next((advice for words, advice in _ADVICE.items() if re.search(words, reason)), _OTHERWISE)


def _message(lines: list[str], index: int, advice: str) -> str:
    shown = without_comment(lines[index]).strip() or lines[index]
    return f"line {index + 1}, {quoted(shown, _LONGEST_SHOWN)}, is not valid TOML. {advice}"


def _shortened(line: str) -> str:
    return printable(line if len(line) <= _LONGEST_SHOWN else line[:_LONGEST_SHOWN] + " … and so on")
