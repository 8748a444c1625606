"""The console: a unit's choices, arranged so that one person can pick among them by taps."""
