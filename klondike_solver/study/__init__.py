"""Many deals at once: batches, workers, result files and statistics."""
