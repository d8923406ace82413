"""`klondike coach`: advice beside a game that is played elsewhere."""
