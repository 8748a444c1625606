"""The tools with which slash commands are declared."""
