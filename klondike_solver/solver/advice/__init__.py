"""Advice for a player: what to play now, and how a game went."""
