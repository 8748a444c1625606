"""This package plays units by their tactics, for the enemy's turn, for advice, and to see whether a fight is fair."""
