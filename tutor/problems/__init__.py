"""One module for each kind of problem: givens in, worksheet out."""

# Each is a module here. The command line lists them, so this file must import nothing.
KINDS = ("network", "perceptron", "count", "softmax", "descent", "collapse", "loss", "graph", "logic")
