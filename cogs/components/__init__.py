"""What a button, a menu or a form does."""
