"""Checks that a game is lost, with no help from the search (docs/proofs/certificates.md)."""
