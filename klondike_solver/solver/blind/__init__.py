"""The player that cannot see hidden cards (docs/player.md)."""
