"""How each action plays out. A move is a function that is given a draft of the fight and its action."""
