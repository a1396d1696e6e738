"""One module for each command, with a `run` that returns its exit status."""
