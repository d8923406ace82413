"""The compiler's options, its cache, and single instructions."""
