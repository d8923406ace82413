"""The deals of a batch: seeds, or a file."""
