"""Cards, states and moves as machine words."""
