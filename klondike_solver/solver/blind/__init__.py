"""The player that cannot see hidden cards (docs/development/player.md)."""
