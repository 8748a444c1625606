"""Projected views, worded and drawn. Nothing here knows Discord's library: `cogs.messages` sends a `Card`."""
