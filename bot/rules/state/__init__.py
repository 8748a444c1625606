"""A fight as it stands: its settings and units, its people, and who can act when."""
