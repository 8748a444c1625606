"""Importing a sheet of our own making, and trying the unit out."""

from bot.importers import read_upload
from bot.importers.documents import ImportOptions
from tests.fight import Fight
from tests.uploads import saved, sheet


def imported(*, kind=None, dr=None, **sections):
    """The unit, and its card's notes as one text. The sheet has no gear unless it is given some."""
    usual = {"equipment": [], "attributes": [*sheet()["attributes"], {"attr_id": "ht", "calc": {"value": 12}}]}
    (unit,), inferred, left_out = read_upload(saved(sheet(**usual | sections)), "file.gcs", ImportOptions(kind, dr))
    return unit, "\n".join([*inferred, *left_out])


def injuries(unit, *damages):
    """Each on the unit as it was imported."""
    return [Fight(unit).wound(damage).injury for damage in damages]


def shield_and_armor(unit):
    return getattr(unit.shield, "dr", None), unit.armor.dr
