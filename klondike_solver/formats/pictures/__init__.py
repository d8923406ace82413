"""A position from a screenshot."""
