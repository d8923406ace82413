"""The limits of a search, held over the checker's work too."""

from ..budget import Budget


class ProofBudget(Budget):
    def check(self) -> None:
        """Raise if a limit has been reached."""
        self._next_slice()
