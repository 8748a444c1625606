"""How the actions that both games share play out. Every move takes the draft and its action."""
