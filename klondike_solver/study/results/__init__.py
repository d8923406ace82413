"""What a batch finds: its rows, their file, and the statistics."""
