"""The short code that is printed beside a problem, and that opens it again in the app.

A code holds a recipe, such as a skill and a seed, and a fingerprint of the problem that the recipe gave. A release
that makes another problem from the recipe sees that the fingerprint differs, and refuses the code.
"""
