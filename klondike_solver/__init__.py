"""Prove whether a Klondike deal can be won, with what score and in how few moves."""
