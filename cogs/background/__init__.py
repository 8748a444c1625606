"""What happens with nobody asking."""
