"""Certificates that a game is lost, and the explanation that comes from them."""
