"""Spelling out, tidying and replaying the line that a search found."""
