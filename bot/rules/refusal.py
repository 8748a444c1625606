"""Saying no."""


class Refusal(Exception):
    """Why a command cannot be carried out, as a reason and its facts. `bot.cards.refusals` words it."""

    def __init__(self, reason: str, /, **facts: object) -> None:
        super().__init__(reason, facts)
        self.reason = reason
        self.facts = facts
