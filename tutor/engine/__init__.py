"""Formulas, worksheets, reading what was typed, marking and diagnosis."""
