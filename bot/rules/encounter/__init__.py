"""What a fight is in either game: its state, who may act, and the moves that both games share."""

from bot.rules.encounter.state import Encounter, Header, Unit

__all__ = ["Encounter", "Header", "Unit"]  # released at this path
