"""The compiled searches. Only `solver` calls them, and they do no I/O."""
