"""The errors that a caller is meant to catch. Their messages are fit to show to a user."""


class KlondikeError(Exception):
    """Anything that went wrong for a reason the user can act on."""


class InputError(KlondikeError, ValueError):
    """A card, move, deal, seed or option that is malformed or impossible."""


class SolverFaultError(RuntimeError):
    """The search and the referee disagree. This is a bug, and no answer is given."""


class IllegalMoveError(KlondikeError, ValueError):
    """A well-formed move that the rules forbid."""

    def __init__(self, move: str, reason: str, number: int | None = None) -> None:
        super().__init__(move, reason, number)
        self.move = move
        self.reason = reason
        self.number = number

    def __str__(self) -> str:
        name = self.move if self.number is None else f"move {self.number}, {self.move},"
        return f"{name} is illegal: {self.reason}"
