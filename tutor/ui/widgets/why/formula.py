"""What a step means, its formula, and what each symbol in the formula is."""

import re
from collections.abc import Mapping
from itertools import islice

from rich.text import Text

from tutor.engine.worksheet import Step
from tutor.practice.why import Ingredient, Option, Why
from tutor.ui.text import blank_if, padded, unbroken, wrap

_MOST_SYMBOLS = 16
_LONGEST_FORMULA = 240  # characters
_LEAST_BESIDE = 24  # columns for a symbol's meaning


def headline(why: Why, width: int) -> list[Text]:
    """Says in a sentence or two what the value means."""
    said, symbol = _meaning(why), why.step.symbol
    lines = wrap(f"{said} {_as_a_rate(why)}".strip(), width)
    if said.startswith(symbol):
        lines[0].stylize("lit", 0, len(symbol))
    return lines


def _meaning(why: Why) -> str:
    step = why.step
    first = step.meaning.partition(" ")[0]
    if not step.answer.shows_working and len(why.sheet.asked) == 1:  # its meaning only says how to type the answer
        return why.sheet.task
    if step.meaning.endswith("?"):
        return step.meaning
    if first in ("The", "A", "An") and re.match(r"(?!tanh)[a-z]{4}", step.symbol):  # a word, such as "total"
        return f"This step finds {_in_a_sentence(step.meaning)}."
    if first in ("The", "A", "An", "What", "How"):
        return f"{step.symbol} {'tells you' if first == 'How' else 'is'} {_in_a_sentence(step.meaning)}."
    return f"{step.symbol}: {step.meaning.rstrip('.')}."


def _as_a_rate(why: Why) -> str:
    if not why.step.derivative or why.step.meaning.startswith("How"):
        return ""
    asked = why.step.derivative()
    sign = ", with the sign reversed" if asked.negated else ""
    return f"It says how fast {asked.of.symbol} changes with {asked.by.symbol}{sign}."


def _in_a_sentence(meaning: str) -> str:
    """Returns the meaning with no full stop, and with no capital unless it starts with a symbol."""
    first = meaning.partition(" ")[0]
    is_a_word = first == "A" or (first.isalpha() and first[1:].islower() and first != "ReLU")
    return (meaning[0].lower() + meaning[1:] if is_a_word else meaning).rstrip(".")


def in_full(why: Why, numbers: Mapping[Step, int], width: int, *, airy: bool) -> list[Text]:
    """`numbers` has each step's place in the working."""
    gap = blank_if(airy)
    lines = wrap(why.idea, width) + [line for clue in why.clues for line in wrap(clue, width)]
    lines += [line for option in why.options for line in gap + _option(option, width)]
    if written := equation(why, width):
        lines += gap + written
    if symbols := _symbols(why, numbers, width):
        lines += gap + symbols
    return lines


def equation(why: Why, width: int) -> list[Text]:
    """Writes the formula in symbols and then, once the step is done, in numbers."""
    line, formula = why.line, why.formula
    sides = [("=", formula, "strong")] if formula else []
    if line:
        if why.step.answer.shows_working and line.numbers not in ("", formula):
            sides.append(("=", line.numbers, ""))
        sides.append((line.sign, line.value, "lit"))
    lead = Text(f"  {why.step.symbol} ", "strong")
    lines = list[Text]()
    one_line = Text.assemble(lead, Text(" ").join(Text(f"{sign} {side}", style) for sign, side, style in sides))
    if sides and one_line.cell_len <= width:
        return [one_line]
    for sign, side, style in sides:
        lines += wrap(shortened(side), width, style, Text.assemble(lead, f"{sign} "))
        lead = Text(" " * lead.cell_len)
    return lines


def shortened(formula: str) -> str:
    """A very long sum keeps its two ends."""
    if len(formula) <= _LONGEST_FORMULA:
        return formula
    start = formula[: _LONGEST_FORMULA // 2]
    end = formula[-_LONGEST_FORMULA // 4 :]
    return f"{start.rpartition(' + ')[0] or start} + … + {end.partition(' + ')[2] or end}"


def _option(option: Option, width: int) -> list[Text]:
    lead = Text(f"✓ {option.letter}  ", "good") if option.is_an_answer else Text(f"  {option.letter}  ", "muted")
    text = wrap(option.text, width, "strong" if option.is_an_answer else "", lead)
    return text + wrap(option.reason, width, "muted", Text(" " * lead.cell_len))


def _symbols(why: Why, numbers: Mapping[Step, int], width: int) -> list[Text]:
    listed = list(islice(why.ingredients(), _MOST_SYMBOLS))
    names = max((len(each.symbol) for each in listed), default=0)
    leads = [
        Text.assemble(f"  {padded(each.symbol, names)}", (" = ", "muted"), (each.value or "?", "lit"))
        for each in listed
    ]
    column = max((lead.cell_len for lead in leads), default=0) + 2
    lines = list[Text]()
    for each, lead in zip(listed, leads, strict=True):
        origin = _origin(each, numbers)
        said = f"{_in_a_sentence(each.meaning)} ({origin})" if each.meaning else origin
        if width - column >= _LEAST_BESIDE:
            lead.pad_right(column - lead.cell_len)
            lines += wrap(said, width, "muted", lead)
        else:
            name = lead[: len(lead) - len(each.value or "?")]
            lines += wrap(each.value or "?", width, "lit", name) if lead.cell_len > width else [lead]
            lines += wrap(said, width, "muted", Text("    "))
    if left_out := len(why.needs) - len(listed):
        lines.append(Text(f"  and {left_out:,} more", "muted"))
    return lines


def _origin(ingredient: Ingredient, numbers: Mapping[Step, int]) -> str:
    if not ingredient.step:
        return "given"
    if ingredient.value is None:
        return "not found yet"
    return unbroken(f"step {numbers[ingredient.step]}") if ingredient.step in numbers else "found earlier"
