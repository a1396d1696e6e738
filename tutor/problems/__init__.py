"""One module for each kind of problem: givens in, worksheet out."""
