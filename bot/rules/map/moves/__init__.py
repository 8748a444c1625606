"""Placing units, sealing their orders, and the move that opens them."""
