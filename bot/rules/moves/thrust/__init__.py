"""How actions play out on a Full Thrust ship."""
