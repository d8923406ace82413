"""The searches for a verdict, a score, or the next unknown card."""
