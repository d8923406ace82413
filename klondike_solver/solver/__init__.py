"""Position in, result out: limits, running the searches, and replaying their lines."""
