"""The log, the battle report, and what was undone."""
