"""The search for the fewest moves."""
