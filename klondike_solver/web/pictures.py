"""A screenshot, which the browser decodes."""

import math

import numpy as np

from ..formats.pictures.reader import MOST_PIXELS, TOO_LARGE, read_pixels
from ..game.errors import InputError
from .jobs import Job

_MOST_PIXELS_SENT = 4_000_000
"""More than a phone's screen has. WebAssembly never gives back the memory that they take."""


def _refusal(reason: object) -> InputError:
    return InputError(f"this picture cannot be read: {reason}")


def size_picture(width: int, height: int) -> Job:
    """The size to decode it at. The page asks before it decodes anything."""
    if width * height > MOST_PIXELS:
        raise _refusal(TOO_LARGE)
    zoom = min(1, math.sqrt(_MOST_PIXELS_SENT / max(width * height, 1)))
    yield {"view": {"size": [max(1, math.floor(side * zoom)) for side in (width, height)]}}


def read_picture(width: int, attachment: bytes) -> Job:
    """From a canvas's bytes, to the draft of a game under way. Piles are in the draft's order."""
    with_alpha = np.frombuffer(attachment, np.uint8).reshape(-1, width, 4)
    try:
        reading = read_pixels(with_alpha[..., :3].copy())  # A view with gaps is slow to scale.
    except InputError as error:
        raise _refusal(error) from None
    columns = reading.position.columns
    piles = [*(column.face_up for column in columns), reading.foundations, reading.waste]
    yield {
        "view": {
            "piles": [list(map(str, cards)) for cards in piles],
            "faceDown": [len(column.face_down) for column in columns],
            "doubtful": list(reading.doubtful),
            "box": reading.box,
        }
    }
