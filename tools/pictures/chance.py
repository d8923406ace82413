"""The random choices that made-up pictures are built from."""

import colorsys
import math
import random

import numpy as np
from PIL import Image

Colour = tuple[int, int, int]
Range = tuple[float, float]
Size = tuple[int, int]


class Chance(random.Random):
    def happens(self, probability: float) -> bool:
        return self.random() < probability

    def scale(self, low: float, high: float) -> float:
        """Evenly spread in ratio, as suits a size."""
        return math.exp(self.uniform(math.log(low), math.log(high)))

    def colour(
        self, hue: Range = (0, 1), saturation: Range = (0, 1), value: Range = (0, 1)
    ) -> Colour:
        shares = colorsys.hsv_to_rgb(
            self.uniform(*hue) % 1, self.uniform(*saturation), self.uniform(*value)
        )
        red, green, blue = (round(255 * share) for share in shares)
        return red, green, blue

    def near(self, colour: Colour, spread: float) -> Colour:
        """Lighter or darker, and a little off in hue."""
        shift = self.uniform(-spread, spread)
        red, green, blue = (
            min(255, max(0, round(part + shift + self.uniform(-spread, spread) / 4)))
            for part in colour
        )
        return red, green, blue

    def grey(self, low: int, high: int) -> Colour:
        level = self.randint(low, high)
        return level, level, level

    def noise(self, size: Size, mode: str = "L") -> Image.Image:
        generator = np.random.default_rng(self.getrandbits(32))
        return Image.frombytes(mode, size, generator.bytes(size[0] * size[1] * len(mode)))
