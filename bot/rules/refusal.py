"""Saying no."""


class Refusal(Exception):
    """Why a command cannot be carried out, as a reason and its facts. `bot.cards.refusals` words it."""

    def __init__(self, reason: str, /, **facts: object) -> None:
        super().__init__(reason, facts)
        self.reason = reason
        self.facts = facts


def refuse_options(why: str, **options: object) -> None:
    """Refuse those of the options that were given, so that none is dropped in silence."""
    if given := [name.replace("_", "-") for name, value in options.items() if value is not None and value != ()]:
        raise Refusal("options_do_not_apply", options=given, why=why)
