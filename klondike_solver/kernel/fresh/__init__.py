"""The best win if a recycle can wipe the score (docs/proofs/search.md, A score that stops at 0)."""
