"""The private card from which a turn is played by taps."""
