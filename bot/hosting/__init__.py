"""Running the real bot, and checking that it can run."""
