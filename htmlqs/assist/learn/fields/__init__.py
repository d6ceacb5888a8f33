"""Learning one field: proposing ways to its value, and choosing among them."""
