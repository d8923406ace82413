"""The players' names. Imports nothing heavy."""

from typing import Literal, get_args

from ...game.errors import InputError

PlayerName = Literal["best", "quick"]
PLAYERS: tuple[PlayerName, ...] = get_args(PlayerName)


def check_player(player: str) -> None:
    if player not in PLAYERS:
        raise InputError(f"the player must be {' or '.join(PLAYERS)}, not {player!r}")
