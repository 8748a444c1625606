"""What a fight is in either game: its state, who may act, and the moves that both games share."""

from bot.rules.encounter.state import Encounter, Header

__all__ = ["Encounter", "Header"]  # released at this path
