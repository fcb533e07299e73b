import itertools
import math
from typing import Any

from playfield._draw.canvas import GROUND, INK, LINE, PANEL, Canvas, Point, polar

ROW = math.sqrt(3) / 2  # between rows of cells, whose centres are 1 apart
DEGREES = {"E": 0, "NE": 60, "NW": 120, "W": 180, "SW": 240, "SE": 300}
BLOCKS = ("#4f8fd6", "#c8794a", "#56ad7b", "#a678d1", "#c9627f", "#4aaeb5")
TOOL = "#ffd166"


def draw(seen: dict[str, Any]) -> Canvas:
    points = [_centre(cell) for piece in seen["pieces"] if piece["fixed"] for cell in piece["cells"]]
    xs, ys = [x for x, _ in points], [y for _, y in points]
    caption = f"{'open' if seen['open'] else 'shut'} after {seen['moves']} moves"
    canvas = Canvas((min(xs) - 1, min(ys) - 1), (max(xs) - min(xs) + 2, max(ys) - min(ys) + 2), caption)
    for cell in seen["boltArea"]:
        canvas.polygon(_hexagon(cell), PANEL, "#7be495", 0.04)
    for spring in seen["springs"]:
        _draw_spring(canvas, spring)
    for index, piece in enumerate(seen["pieces"]):
        _draw_piece(canvas, piece, LINE if piece["fixed"] else BLOCKS[index % len(BLOCKS)])
    return canvas


def _draw_piece(canvas: Canvas, piece: dict[str, Any], colour: str) -> None:
    kind, centre = piece["kind"], _centre(piece["cells"][0])
    if kind in ("hook", "wrench"):
        colour = TOOL
    for arm in piece.get("arms", []):
        tip = polar(centre, 1, DEGREES[arm])
        canvas.line([centre, tip], colour, 0.26)
        canvas.disc(tip, 0.2, colour)
    if kind in ("hook", "pivot", "ball"):
        canvas.disc(centre, 0.4, INK if kind == "ball" else colour)
        canvas.disc(centre, 0.1, GROUND)
    elif kind == "wrench":
        canvas.disc(centre, 0.42, None, colour, 0.16)
    else:
        for cell in piece["cells"]:
            canvas.polygon(_hexagon(cell), colour)
    for cell in piece.get("gaps", []):
        canvas.disc(_centre(cell), 0.08, colour)
    if "momentum" in piece:
        canvas.line([centre, polar(centre, 0.7, DEGREES[piece["momentum"]])], "#ff7aa2", 0.12)


def _draw_spring(canvas: Canvas, spring: dict[str, Any]) -> None:
    """A spring keeps its number of coils, so they crowd together as it is pressed."""
    root, heading, bends = _centre(spring["from"]), DEGREES[spring["dir"]], 4 * spring["natural"]
    coils = [
        polar(polar(root, 0.5 + spring["length"] * (i + 0.5) / bends, heading), 0.24, heading + side)
        for i, side in zip(range(bends), itertools.cycle((90, -90)))
    ]
    canvas.line([root, *coils, _centre(spring["to"])], LINE if spring.get("rail") else INK, 0.06)


def _centre(cell: list[int]) -> Point:
    return cell[0] + cell[1] / 2, -cell[1] * ROW


def _hexagon(cell: list[int]) -> list[Point]:
    return [polar(_centre(cell), 0.5 / ROW, degrees) for degrees in range(30, 360, 60)]
