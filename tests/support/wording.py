"""Finds the symbols that a question uses without naming them."""

import re


def letter(name):
    """A pattern for a one-letter symbol, but not for that letter in a word."""
    return rf"(?<![A-Za-z'-]){name}(?![A-Za-z'])"


# Each symbol, and the words that can name it.
NAMES = {
    "η": "learning rate",
    "λ": "strength",
    "δ": "error signal|gradient",
    "σ": "sigmoid|standard deviation",
    "γ": "margin",
    "α": "leak|slope",
    "θ": "threshold|parameter",
    "β": "momentum|decay",
    "⁽": "sample|layer",
    "→": "weight|gradient",
    "‖": "length|weight",
    letter("t"): "target|label",
    letter("z"): "net input|logit",
    letter("p"): "probabilit",
    letter("L"): "loss",
    letter("J"): "objective|loss",
    letter("R"): "length|radius",
    letter("W"): "weight|layer",
    letter("N"): "sample",
}
# A function that is written out names its own variables, and a network's weights may be lettered from a.
COMMON_NAMES = {letter("y"): "output", letter("w"): "weight|gradient", letter("b"): "bias"}
HAS_ITS_OWN_LETTERS = re.compile(
    r"Gradient descent starts at|Use [\w ]+ from |is (minimised|applied)|weights a to|^Let |the computation graph"
)


def unnamed_symbols(question):
    """The symbols that have no name by the end of the sentence in which they first appear."""
    names = NAMES if HAS_ITS_OWN_LETTERS.search(question) else NAMES | COMMON_NAMES
    unnamed = []
    for symbol, words in names.items():
        up_to_its_sentence = re.match(rf".*?{symbol}.*?([.?] |$)", question)
        if up_to_its_sentence and not re.search(words, up_to_its_sentence[0], re.IGNORECASE):
            unnamed.append(re.search(symbol, question)[0])
    return unnamed
