"""Where units are, what follows from that, and how they move under sealed orders."""
