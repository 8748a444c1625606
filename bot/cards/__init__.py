"""Projected views, worded and drawn. Nothing here knows Discord's library: `cogs.runtime.messages` sends a `Card`."""
