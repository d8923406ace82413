"""The game on the screen, with Textual."""
