"""What happened, in words: for a command's card, the log and the battle report alike."""
