"""How things stand: a unit, the roster, or the whole encounter."""
