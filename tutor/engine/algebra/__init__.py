"""Formulas as answers. Two formulas are the same answer if they have the same value at many seeded points.

`plain_form`, `tokens` and `parsing` read what was typed, `points` and `space` compare formulas, `answer` is the answer
type, and `marking` and `differences` say what is wrong. Only a problem that asks for a formula imports this.
"""
