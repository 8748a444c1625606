"""The cards that answer a move: its result, or a question."""
