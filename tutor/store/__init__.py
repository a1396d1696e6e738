"""Progress and unfinished drills, as JSON. docs/data.md describes the files."""
