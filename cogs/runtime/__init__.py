"""What every command and component goes through, from the interaction to the messages."""
