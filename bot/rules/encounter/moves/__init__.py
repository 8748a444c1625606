"""How each action plays out. Every move takes the draft and its action."""
