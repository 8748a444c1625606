"""How actions play out on a GURPS unit."""
