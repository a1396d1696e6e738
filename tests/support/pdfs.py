"""Reads a PDF back: its text, its codes and where its characters stand."""

import re
from collections import defaultdict, deque
from itertools import product
from unicodedata import normalize

import pypdfium2

CODE = r"\b\d[0-9A-Z]{3}(?:-[0-9A-Z]{2,4}){2,}"
KEY = re.compile("Answers and worked solutions|Key and worked solutions")
NUMBER = r"−?\d+(?:\.\d+)?(?:e−?\d+)?"
MARGIN = 50  # points; the templates leave 56


def plain(text):
    """Italic letters and raised digits become ordinary ones, and 2 × 10⁻⁸ becomes 2e−8."""
    return re.sub(r"(?<=\d) ?× ?10(?=−\d)", "e", normalize("NFKC", text).replace("\u200b", ""))


def squashed(text):
    """Without spaces, or the signs that typesetting turns into positions."""
    return re.sub(r"[\s^_()/⁄]", "", normalize("NFKD", text).replace("⋅", "·").replace("\u200b", ""))


class Pdf:
    def __init__(self, source):
        with pypdfium2.PdfDocument(source) as document:
            self.sizes = [page.get_size() for page in document]
            self.pages = [plain(page.get_textpage().get_text_range()) for page in document]
        self.source = source
        self.questions = "\n".join(page for page in self.pages if not KEY.search(page))
        self.key = "\n".join(page for page in self.pages if KEY.search(page))

    @property
    def codes(self):
        return re.findall(CODE, self.questions)

    def items(self, text):
        """Each problem's text, from its code to the next heading, without the feet of the pages."""
        text = re.sub(r"(?m)^.*nn-tutor \d+\.\d+\.\d+ \d+\s*$", "", text)
        return re.split(rf"(?m)^.*{CODE}", text)[1:]

    def faults(self, margin=MARGIN):
        """Letters and digits that lie outside the margins, or over one another."""
        with pypdfium2.PdfDocument(self.source) as document:
            for number, page in enumerate(document, 1):
                text, (width, height) = page.get_textpage(), page.get_size()
                near, latest = defaultdict(list), deque(maxlen=3)  # the first is by squares of 12 points
                for index in range(text.count_chars()):
                    char = chr(pypdfium2.raw.FPDFText_GetUnicode(text, index))
                    if not (char.isalnum() or "\ud800" <= char <= "\udbff"):  # an italic letter comes in two halves
                        continue
                    left, bottom, right, top = box = text.get_charbox(index)
                    if left < margin or right > width - margin or bottom < margin / 2 or top > height - margin / 2:
                        yield f"page {number}: {char!r} is outside the margins"
                    x, y = left // 12, bottom // 12
                    for other, its in (
                        each for at in product((x - 1, x, x + 1), (y - 1, y, y + 1)) for each in near[at]
                    ):
                        across, up = min(right, its[2]) - max(left, its[0]), min(top, its[3]) - max(bottom, its[1])
                        # An italic letter leans over the next letter, and over its own two scripts.
                        if across > (3 if its in latest else 1.5) and up > 1.5:
                            yield f"page {number}: {char!r} lies over {other!r} at {left:.0f}, {height - top:.0f}"
                    near[x, y].append((char, box))
                    latest.append(box)
