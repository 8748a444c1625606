"""What each audience may see. Views are built from what is allowed, so whatever is new starts hidden."""
