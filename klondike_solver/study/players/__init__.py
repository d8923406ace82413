"""Games played without seeing the hidden cards, by our players or by a user's function."""
