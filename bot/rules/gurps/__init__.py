"""GURPS: damage, armor, injury and the shields in front of them."""
