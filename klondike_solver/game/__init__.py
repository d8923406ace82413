"""The game in plain Python: the referee of everything else."""
