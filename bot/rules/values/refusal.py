"""Saying no."""

from collections.abc import Iterator
from contextlib import contextmanager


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


@contextmanager
def naming(subject: str | None) -> Iterator[None]:
    """Where one command is for several units, a refusal says which of them it is about."""
    try:
        yield
    except Refusal as refusal:
        if subject is None or "unit" in refusal.facts:
            raise
        raise Refusal("part_refused", unit=subject, cause=refusal) from None
