"""What slash commands are declared with."""
