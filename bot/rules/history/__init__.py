"""The steps of a fight, as the log keeps them, and the amending of an old one."""
