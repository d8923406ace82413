"""From the bytes of a picture's file to a reading."""

import io
import warnings

import numpy as np

from ...game.errors import InputError
from ..text import FileError, PictureError
from .network import Pixels
from .reader import MOST_PIXELS, TOO_LARGE, read_pixels
from .reading import Reading


def read_picture(picture: PictureError) -> Reading:
    try:
        return read_pixels(decoded(picture.contents))
    except InputError as error:
        raise FileError(f"cannot read the picture {picture.name}: {error}") from None


def decoded(contents: bytes) -> Pixels:
    """The way up that a viewer shows it, and on white where it is transparent."""
    try:
        from PIL import Image, ImageOps
    except ImportError:
        raise InputError('that needs the extra "picture": pip install ".[picture]"') from None
    try:
        with warnings.catch_warnings(action="ignore"):
            image: Image.Image = Image.open(io.BytesIO(contents), formats=("PNG", "JPEG", "WEBP"))
            if image.width * image.height > MOST_PIXELS:
                raise Image.DecompressionBombError
            ImageOps.exif_transpose(image, in_place=True)
            if image.mode.startswith("I"):  # Converting 16 bits of grey would clip them.
                image = Image.fromarray((np.asarray(image) >> 8).astype(np.uint8))
            if image.has_transparency_data:
                white = Image.new("RGBA", image.size, "white")
                image = Image.alpha_composite(white, image.convert("RGBA"))
            return np.asarray(image.convert("RGB"))
    except Image.DecompressionBombError:
        raise InputError(TOO_LARGE) from None
    except (OSError, SyntaxError, ValueError):
        raise InputError("the file is damaged or cut short") from None
