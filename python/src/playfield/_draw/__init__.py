"""`rgb_array` frames. A game's module draws its wire observation, so a frame shows nothing hidden."""

import importlib
from typing import Any

import numpy as np
from numpy.typing import NDArray

from playfield._draw.canvas import Canvas


def draw(game: str, observation: dict[str, Any]) -> NDArray[np.uint8]:
    canvas: Canvas = importlib.import_module(f"{__name__}.{game}").draw(observation)
    return canvas.pixels()
