"""The shape of a lesson's file. docs/writing-lessons.md explains each key, with examples."""

from functools import cache
from typing import Annotated, Any

from msgspec import Meta, Struct, field

from tutor import texts

Expression = str | int | float  # such as "w1*x1 + b"; see `expressions`
Condition = str | bool  # such as "z > 0 and y == 1"
Numbers = dict[str, int | float]
Window = tuple[float, float]


class _Data(Struct, forbid_unknown_fields=True, kw_only=True):
    pass


# Pictures


class Curve(_Data, kw_only=True):
    of: str
    label: str = ""
    faint: bool = False
    when: Condition = True


class Point(_Data, kw_only=True):
    at: tuple[Expression, Expression]
    label: str = ""
    target: Expression | None = None  # its class: filled above 0, and otherwise hollow
    wrong: Condition = False
    when: Condition = True


class Line(_Data, kw_only=True):
    weights: tuple[Expression, Expression]
    bias: Expression
    label: str = ""
    faint: bool = False
    shaded: bool = False
    when: Condition = True


class Bar(Struct, array_like=True):
    label: str
    height: Expression
    when: Condition = True  # until it holds, the bar's place is empty


class Node(_Data, kw_only=True):
    name: str
    value: str = ""
    note: str = ""


class Link(_Data, kw_only=True):
    start: str = field(name="from")
    end: str = field(name="to")
    label: str = ""


class _Picture(_Data, kw_only=True, tag_field="kind"):
    title: str = ""


class Plane(_Picture, kw_only=True, tag="plane"):
    axes: tuple[str, str] = ("x₁", "x₂")
    across: Window = (0, 1)
    up: Window = (0, 1)
    points: list[Point] = []
    lines: list[Line] = []


class Graph(_Picture, kw_only=True, tag="graph"):
    axes: tuple[str, str]
    vary: list[str]  # the value that runs across and, for contours, the one that runs up
    across: Window
    up: Window
    curves: list[Curve] = []
    contours: str = ""
    points: list[Point] = []
    path: bool = False
    tangent: Condition = False  # to the first curve, at the present value


class Bars(_Picture, kw_only=True, tag="bars"):
    bars: list[Bar]
    top: float = 1


class Table(_Picture, kw_only=True, tag="table"):
    headings: list[str]
    rows: list[list[str]]


class Circuit(_Picture, kw_only=True, tag="circuit"):
    columns: list[Annotated[list[Node], Meta(min_length=1, max_length=2)]]
    links: list[Link]


class ProblemPicture(_Picture, kw_only=True, tag="problem"):
    """The figure that a drill would show for the page's problem."""


Picture = Plane | Graph | Bars | Table | Circuit | ProblemPicture


# Things to do


class Readout(_Data, kw_only=True):
    text: str
    when: Condition


class _Task(_Data, kw_only=True, tag_field="do"):
    say: str = ""
    set: Numbers = {}
    pictures: list[Picture] = []  # in place of the page's, from this task on
    shows: list[str | Readout] = []
    lit: list[str] = []
    hides: list[str] = []
    claims: list[str] = []  # what its words rely on; the tests check them


class Read(_Task, kw_only=True, tag="read"):
    pass


class Question(_Task, kw_only=True):
    ask: str
    hint: str = ""
    then: str
    then_set: Numbers = {}


class Move(Question, kw_only=True, tag="move"):
    move: list[str]
    until: str
    solution: Numbers = {}
    tries: int = 0  # for a goal that can't be met, the moves after which the learner is told so


class Option(_Data, kw_only=True):
    text: str
    right: Condition = False
    reply: str = ""


class Choose(Question, kw_only=True, tag="choose"):
    options: Annotated[list[Option], Meta(min_length=2, max_length=4)]


class WrongValue(_Data, kw_only=True):
    value: Expression
    reply: str


class Predict(Question, kw_only=True, tag="predict"):
    symbol: str
    answer: str
    within: float = 0  # for a value that is read off a picture
    wrong: list[WrongValue] = []


class Work(Question, kw_only=True, tag="work"):
    step: str
    wrong: list[WrongValue] = []  # where the engine's own words would be too advanced


Task = Read | Move | Choose | Predict | Work


class Slider(_Data, kw_only=True):
    symbol: str
    least: float = field(name="from")
    most: float = field(name="to")
    by: float


class Page(_Data, kw_only=True):
    id: str
    title: str
    text: str
    tasks: Annotated[list[Task], Meta(min_length=1)] = field(default_factory=lambda: [Read()])
    values: dict[str, Expression] = {}
    sliders: dict[str, Slider] = {}
    problem: dict[str, Any] = {}  # the keys of a problem file; "{w}" stands for a value
    from_problem: dict[str, str] = {}  # names for the problem's steps
    pictures: list[Picture] = []  # the first always shows, and the others where there is room
    explains: list[str] = []  # keys of content/ideas.toml
    cures: list[str] = []  # ids of content/mistakes.toml
    experiment: str = ""  # in the lab; it is offered when the page is done
    extra: bool = False  # the way through the lesson passes it by
    prepares_for: str = ""  # for an extra page: the skill before whose first problem a review sets it


class Lesson(_Data, kw_only=True):
    learnt: list[str]  # a sentence for each thing that it has taught
    pages: list[Page]

    @property
    def main_pages(self) -> list[Page]:
        return [page for page in self.pages if not page.extra]


@cache
def lesson(topic: str) -> Lesson:
    return texts.load(f"lessons/{topic}.toml", Lesson)
