"""What a unit may do now, and what would come of it."""
