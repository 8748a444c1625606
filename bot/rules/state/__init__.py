"""A fight as it stands, what can be done to it, and the record of what happened."""
