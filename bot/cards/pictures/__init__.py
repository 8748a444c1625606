"""Charts and diagrams, as PNG."""
