"""Deals and moves as text: ours, and those of other programs."""
