"""What each unit has done, so that a console need not read the log to know."""

from bot.rules import actions
from bot.rules.history.step import Step
from bot.store.files import Db

_LIVE = "deeds JOIN steps ON steps.channel = deeds.channel AND steps.id = step AND state = 'live'"
_OTHER_DEEDS = (
    actions.ShiftPower | actions.Recharge | actions.Switch | actions.Repair | actions.Reload | actions.UseSupply
)


def note(db: Db, channel: int, step: Step) -> None:
    attacked: dict[int, bool] = {}
    for part in actions.parts_of(step.record.action):
        if isinstance(part, actions.Strike) and part.by:
            attacked[part.by] = isinstance(part, actions.Attack)
        elif isinstance(part, _OTHER_DEEDS):
            attacked[part.unit] = False
    if attacked:
        rows = [(channel, unit, step.id, step.record.before.header.turn, did) for unit, did in attacked.items()]
        db.executemany("INSERT INTO deeds VALUES (?, ?, ?, ?, ?)", rows)


def who_has_acted(db: Db, channel: int, turn: int) -> set[int]:
    query = f"SELECT unit FROM {_LIVE} WHERE deeds.channel = ? AND turn = ?"
    return {unit for (unit,) in db.execute(query, (channel, turn))}


def last_attack(db: Db, channel: int, unit: int) -> int | None:
    """Its step."""
    query = f"SELECT step FROM {_LIVE} WHERE deeds.channel = ? AND unit = ? AND attacked ORDER BY step DESC LIMIT 1"
    row = db.execute(query, (channel, unit)).fetchone()
    return row[0] if row else None
