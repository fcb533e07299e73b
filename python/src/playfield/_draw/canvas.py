"""Smooth shapes in a game's own units."""

import functools
import math
from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageDraw, ImageFont

Point = tuple[float, float]
Colour = str | tuple[int, int, int]

GROUND, PANEL, LINE, INK = "#14161f", "#222635", "#4a5168", "#eef0f6"

WIDTH, HEIGHT, CAPTION = 640, 512, 32  # pixels; video codecs like multiples of 16
FINE = 2  # drawn at this many times the size, and then shrunk


class Canvas:
    """A frame that shows a rectangle of a game, as large as fits under a caption. Its y grows downwards."""

    def __init__(self, corner: Point, size: Point, caption: str) -> None:
        self._image = Image.new("RGB", (WIDTH * FINE, HEIGHT * FINE), GROUND)
        self._pen = ImageDraw.Draw(self._image)
        self._pen.text((WIDTH * FINE / 2, CAPTION * FINE / 2), caption, INK, _font(16 * FINE), "mm")
        self._scale = FINE * min(WIDTH / size[0], (HEIGHT - CAPTION) / size[1])
        self._left = FINE * WIDTH / 2 - self._scale * (corner[0] + size[0] / 2)
        self._top = FINE * (HEIGHT + CAPTION) / 2 - self._scale * (corner[1] + size[1] / 2)

    def _at(self, x: float, y: float) -> Point:
        return self._left + self._scale * x, self._top + self._scale * y

    def _thick(self, length: float) -> int:
        return max(1, round(self._scale * length))

    def box(self, corner: Point, size: Point, fill: Colour) -> None:
        self._pen.rectangle([self._at(*corner), self._at(corner[0] + size[0], corner[1] + size[1])], fill)

    def disc(
        self, centre: Point, radius: float, fill: Colour | None, rim: Colour | None = None, width: float = 0
    ) -> None:
        x, y = centre
        self._pen.ellipse(
            [self._at(x - radius, y - radius), self._at(x + radius, y + radius)], fill, rim, self._thick(width)
        )

    def polygon(
        self, points: Iterable[Point], fill: Colour | None, rim: Colour | None = None, width: float = 0
    ) -> None:
        corners = [self._at(*point) for point in points]
        if fill:
            self._pen.polygon(corners, fill)
        if rim:
            self._pen.line(corners + corners[:2], rim, self._thick(width), "curve")

    def line(self, points: Iterable[Point], colour: Colour, width: float) -> None:
        self._pen.line([self._at(*point) for point in points], colour, self._thick(width), "curve")

    def text(self, centre: Point, text: object, height: float, colour: Colour = INK) -> None:
        self._pen.text(self._at(*centre), str(text), colour, _font(self._thick(height)), "mm")

    def pixels(self) -> NDArray[np.uint8]:
        return np.array(self._image.reduce(FINE))


def polar(centre: Point, radius: float, degrees: float) -> Point:
    """The point at an angle counterclockwise from the right, as seen on screen."""
    return centre[0] + radius * math.cos(math.radians(degrees)), centre[1] - radius * math.sin(math.radians(degrees))


@functools.cache
def _font(pixels: int) -> ImageFont.FreeTypeFont | ImageFont.ImageFont:
    return ImageFont.load_default(pixels)
