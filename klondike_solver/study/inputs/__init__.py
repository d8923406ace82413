"""The deals of a batch, where they come from a file."""
