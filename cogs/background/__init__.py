"""Work that the bot does by itself, with no command to answer."""
