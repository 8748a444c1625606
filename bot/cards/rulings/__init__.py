"""The answers to /ruling and /roll."""
