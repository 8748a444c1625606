"""Rulings: what would happen in a fight that is not being played. They go through `apply` like real ones."""
