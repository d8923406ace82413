"""The search for limited passes, which moves a column card only when it has to."""
