"""What is to be printed, as plain data. The templates have one function for each class here.

Nothing in it is ever read as Typst's markup or code, so any text can stand anywhere.
"""

from typing import Literal

from msgspec import Struct


class _Tagged(Struct, tag_field="kind", tag=str.lower, frozen=True):
    pass


# Mathematics. A plain text among the nodes is set upright, as a number or a word is.


class Symbol(_Tagged, frozen=True):
    """A letter, which is set in italics, or an operator, which is given space."""

    char: str
    tight: bool = False  # an operator that takes no space, as the arrow in w(x→h)


class Fraction(_Tagged, frozen=True):
    above: "Nodes"
    below: "Nodes"
    small: bool = False


class Scripts(_Tagged, frozen=True):
    base: "Nodes"
    low: "Nodes" = ()
    high: "Nodes" = ()
    primes: int = 0


class Root(_Tagged, frozen=True):
    body: "Nodes"


class Hat(_Tagged, frozen=True):
    body: "Nodes"


class Brackets(_Tagged, frozen=True):
    """They grow with what they hold. With no `opening` and `closing`, they only keep it together."""

    body: "Nodes"
    opening: str = ""
    closing: str = ""


Node = str | Symbol | Fraction | Scripts | Root | Hat | Brackets
Nodes = tuple[Node, ...]


class Maths(_Tagged, frozen=True):
    nodes: Nodes
    tall: bool = False  # it has fractions, which are as large as the text around it
    unbroken: bool = False  # it stays on one line


Prose = tuple[str | Maths, ...]

# The marks of a picture. Lengths are in points, from its top left corner.

Point = tuple[float, float]
Pen = Literal["thin", "faint", "level", "bold", "dashed", "dotted"]
Shade = Literal["white", "pale", "grey", "black"]


class Path(_Tagged, frozen=True):
    runs: list[list[Point]]  # each is drawn without lifting the pen
    pen: Pen = "thin"


class Area(_Tagged, frozen=True):
    corners: list[Point]
    shade: Shade


class Disc(_Tagged, frozen=True):
    at: Point
    radius: float
    shade: Shade = "white"


class Plate(_Tagged, frozen=True):
    """A box with round corners."""

    at: Point  # its centre
    width: float
    height: float


class Label(_Tagged, frozen=True):
    at: Point
    words: Prose
    side: Literal["center", "left", "right"] = "center"  # which part of it stands at that point
    covers: bool = False  # it has an outline, and hides any line behind it


Mark = Path | Area | Disc | Plate | Label

# The blocks of an item, which stand one under another.


class Paragraph(_Tagged, frozen=True):
    words: Prose
    lead: str = ""  # a word or two in bold
    quiet: bool = False
    shaded: bool = False


class Picture(_Tagged, frozen=True):
    width: float
    height: float
    marks: list[Mark]


class Table(_Tagged, frozen=True):
    headings: list[Prose]
    rows: list[list[Prose]]


class Matrix(_Tagged, frozen=True):
    name: Prose
    rows: list[list[Nodes]]


class Figures(_Tagged, frozen=True):
    """Side by side, on as many lines as they need. Each must fit on a page."""

    parts: list[Picture | Table | Matrix]


class Option(Struct):
    letter: str
    words: Prose
    reason: Prose = ()
    is_right: bool = False


class Options(_Tagged, frozen=True):
    options: list[Option]
    columns: int = 1


class Blank(_Tagged, frozen=True):
    """A line to work on, which ends in a box for the value."""

    name: Prose
    meaning: Prose = ()
    is_final: bool = False
    is_wide: bool = False  # its box holds a formula or a list
    name_width: float = 0


class Room(_Tagged, frozen=True):
    """Empty paper."""

    height: float


class Stage(_Tagged, frozen=True):
    title: Prose


class Lines(_Tagged, frozen=True):
    """Each has a short name at its left, such as a step's symbol. Bullets have no names."""

    rows: list[tuple[Prose, Prose]]
    style: Literal["working", "terms", "bullets"] = "working"
    name_width: float = 0  # for working


class Group(_Tagged, frozen=True):
    """Blocks that are never parted by the end of a page."""

    blocks: "list[Block]"


Block = Paragraph | Figures | Table | Options | Blank | Room | Stage | Lines | Group


class Item(Struct):
    """A problem, its solution, or a topic on the formula sheet."""

    number: str
    title: str
    blocks: list[Block]
    note: str = ""  # after the title
    code: str = ""


class Part(Struct):
    """It starts on a new page."""

    heading: str
    about: str  # under the heading
    items: list[Item]
    opening: list[Block] = []
    layout: Literal["questions", "key", "formulas"] = "questions"
    on_a_new_sheet: bool = False  # so that, printed on both sides, no student gets another's page


class Document(Struct):
    title: str
    parts: list[Part]
    maker: str  # the program and its version, at the foot of each page
    users_text: str = ""  # its titles, which may be in a script that the built-in fonts lack
