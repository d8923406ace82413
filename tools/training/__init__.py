"""Trains the blind player's networks (docs/development/player.md)."""
