"""These are the cards of a plan and of a balance, and the words for what a tactic means to do."""
