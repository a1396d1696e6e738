"""The names of the ready-made papers. The command line lists them, so this module must import nothing."""

FRESH_PAPERS = ("sprint", "standard", "long", "past-papers", "weak")
FIXED_SETS = ("real-gate", "study-notes")
PRESETS = FRESH_PAPERS + FIXED_SETS
