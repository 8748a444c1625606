"""The practice table: the real cogs, in a simulated Discord."""
