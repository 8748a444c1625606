"""The plain values that a fight is made of, and the readers that make them from typed text."""
