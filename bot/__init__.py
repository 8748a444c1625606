"""Shields Up: starship screens and energy shields for games played by chat."""
