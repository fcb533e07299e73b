import zlib
from typing import Any

import numpy as np
from PIL import ImageColor

from playfield._draw.canvas import GROUND, INK, LINE, PANEL, Canvas, Point

CORNERS = ["bottom-left", "bottom-right", "top-right", "top-left"]  # counterclockwise
SLOTS, DEPTH = 8, 8  # shown: bench slots in a row, and shooters of a column


def draw(seen: dict[str, Any]) -> Canvas:
    config = seen["config"]
    width, height = config["width"], config["height"]
    # The board is on the left, and the shooters on the right in a grid of this pitch, in cells.
    pitch = max(width, height) / 10
    across = max(len(seen["columns"]), min(SLOTS, config.get("bench", 5)))
    left, size = width + 2 * pitch, (width + (across + 4) * pitch, max(height + 3 * pitch, 13 * pitch))
    canvas = Canvas(
        (-1.5 * pitch, -1.5 * pitch), size, "{status}    shots {shots}    launches {launches}".format(**seen)
    )
    colours = {shooter["id"]: _rgb(shooter["color"]) for column in config["columns"] for shooter in column}

    def shooter(name: str, centre: Point) -> None:
        colour = colours[name]
        canvas.disc(centre, 0.45 * pitch, colour, INK if name in seen["links"] else LINE, 0.05 * pitch)
        canvas.text(centre, seen["ammo"][name], 0.45 * pitch, GROUND if sum(colour) > 380 else INK)

    distances, belt = _belt(config, 0.75 * pitch)
    canvas.polygon(belt, None, PANEL, 0.8 * pitch)
    for cell in config["cells"]:
        if hits := seen["hits"][cell["y"] * width + cell["x"]]:
            canvas.box((cell["x"] + 0.04, cell["y"] + 0.04), (0.92, 0.92), _rgb(cell["color"]))
            if hits > 1:
                canvas.text((cell["x"] + 0.5, cell["y"] + 0.5), hits, 0.6, GROUND)
    waiting = seen["staging"] + ([seen["held"]] if seen["held"] else [])
    for name, pos in [(name, 0) for name in waiting] + [(rider["id"], rider["pos"]) for rider in seen["belt"]]:
        x, y = (float(np.interp(pos, distances, axis)) for axis in zip(*belt, strict=True))
        shooter(name, (x, y))

    for slot, name in enumerate(seen["bench"]):
        centre = (left + (slot % across + 0.5) * pitch, (slot // across - 0.5) * pitch)
        canvas.disc(centre, 0.45 * pitch, PANEL)
        if name:
            shooter(name, centre)
    first_row = -(-len(seen["bench"]) // across)
    for index, column in enumerate(seen["columns"]):
        x = left + (index + 0.5) * pitch
        for depth, name in enumerate(column[:DEPTH]):
            shooter(name, (x, (first_row + depth) * pitch))
        if len(column) > DEPTH:
            canvas.text((x, (first_row + DEPTH) * pitch), f"+{len(column) - DEPTH}", 0.45 * pitch)
    return canvas


def _belt(config: dict[str, Any], margin: float) -> tuple[list[float], list[Point]]:
    """Points round the belt from the gate, and how many stations along it each is."""
    width, height, track = config["width"], config["height"], config.get("track", {})
    gap, turn = track.get("cornerGap", 1), -1 if track.get("direction") == "clockwise" else 1
    gate = CORNERS.index(track.get("gate", CORNERS[0]))
    outer = [
        (-margin, height + margin),
        (width + margin, height + margin),
        (width + margin, -margin),
        (-margin, -margin),
    ]
    distances, points = [0.0], [outer[gate]]
    for leg in range(1, 5):
        (x0, y0), (x1, y1) = points[-1], outer[(gate + turn * leg) % 4]
        dx, dy = margin * float(np.sign(x1 - x0)), margin * float(np.sign(y1 - y0))
        start, cells = distances[-1], width if dx else height
        distances += [start + gap / 2, start + gap / 2 + cells, start + gap + cells]
        points += [(x0 + dx, y0 + dy), (x1 - dx, y1 - dy), (x1, y1)]
    return distances, points


def _rgb(colour: str) -> tuple[int, int, int]:
    """A level may call its colours anything; a name that is no CSS colour gets one of its own."""
    try:
        red, green, blue = ImageColor.getrgb(colour)[:3]
    except ValueError:
        red, green, blue = ImageColor.getrgb(f"hsv({zlib.crc32(colour.encode()) % 360},65%,90%)")[:3]
    return red, green, blue
