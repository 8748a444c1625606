"""The words and pictures for each view. Nothing here knows Discord's library: `cogs.runtime.messages` sends a card."""
