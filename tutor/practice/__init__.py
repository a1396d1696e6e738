"""A drill as plain state, which tests drive without a screen."""
