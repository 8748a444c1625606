"""The exception by which the rules refuse a command."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial


class Refusal(Exception):
    """Why a command cannot be carried out, as a reason and its facts. `bot.cards.refusals` words it."""

    def __init__(self, reason: str, /, **facts: object) -> None:
        super().__init__(reason, facts)
        self.reason = reason
        self.facts = facts

    def __reduce__(self) -> tuple[partial["Refusal"], tuple[()]]:
        """Tell pickle how to rebuild the refusal, so that it can come back from another process."""
        return partial(Refusal, self.reason, **self.facts), ()


class Foiled(Refusal):
    """This is a refusal that came after some unseen zones had acted on a seen unit, and so may be their doing."""

    def __init__(self, refusal: Refusal, zones: tuple[str, ...]) -> None:
        super().__init__(refusal.reason, **refusal.facts)
        self.zones = zones


def refuse_options(why: str, **options: object) -> None:
    """Refuse if any of these options was given, so that none is silently ignored."""
    if given := [name.replace("_", "-") for name, value in options.items() if value is not None and value != ()]:
        raise Refusal("options_do_not_apply", options=given, why=why)


@contextmanager
def naming(subject: str | None) -> Iterator[None]:
    """Make any refusal in the block say which unit it is about, for a command that covers several."""
    try:
        yield
    except Refusal as refusal:
        if subject is None or "unit" in refusal.facts:
            raise
        raise Refusal("part_refused", unit=subject, cause=refusal) from None
