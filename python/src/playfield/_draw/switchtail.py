import math
from typing import Any

from playfield._draw.canvas import GROUND, INK, LINE, PANEL, Canvas, Colour, Point, polar

WHEELS = {"shoppe": "#463a63", "forge": "#63352e", "anvil": "#434954", "bucket": "#2b4c68"}
BENCH = "#5d4a2c"


def draw(seen: dict[str, Any]) -> Canvas:
    table = seen["table"]
    caption = "move {move}    score {score}    pieces left {piecesLeft}".format(**seen)
    canvas = Canvas((0, 0), (table["width"], table["height"]), caption)
    canvas.disc((table["drive"]["x"], table["drive"]["y"]), table["drive"]["radius"], PANEL)
    wheels = {wheel["id"]: wheel for wheel in seen["wheels"]}
    for name, wheel in wheels.items():
        centre = (wheel["x"], wheel["y"])
        canvas.disc(centre, wheel["radius"], WHEELS.get(name, BENCH))
        if name in WHEELS:
            canvas.text(centre, name, 28)
        for position in range(wheel["spokes"]):
            canvas.disc(*_socket(wheel, position), GROUND)
    for point in seen["points"]:
        for end in (point["a"], point["b"]):
            canvas.disc(*_socket(wheels[end["wheel"]], end["position"]), None, INK, 2.5)
    for order in seen["orders"]:
        centre, radius = _socket(wheels["shoppe"], order["position"])
        colour = "#ffd166" if order["special"] else "#7be495"
        canvas.polygon(_outline(centre, radius, order["shape"]), None, colour, 2.5)
        canvas.text(centre, order["shape"], radius * 0.9, colour)
    for piece in seen["pieces"]:
        centre, radius = _socket(wheels[piece["wheel"]], piece["position"])
        canvas.polygon(_outline(centre, radius, piece["shape"]), _glow(piece["heat"]), LINE, 1)
        canvas.text(centre, piece["shape"], radius * 0.9, GROUND)
    return canvas


def _socket(wheel: dict[str, Any], position: int) -> tuple[Point, float]:
    radius = min(wheel["radius"] / 3.1, 24)
    clockwise = wheel["angle"] + 360 * position / wheel["spokes"]
    return polar((wheel["x"], wheel["y"]), wheel["radius"] - 1.05 * radius, 90 - clockwise), radius


def _outline(centre: Point, socket: float, shape: int) -> list[Point]:
    """A square for shape 1, whose corners round off until it is a circle at 10."""
    half = 0.68 * socket
    rounded = half * (shape - 1) / 9
    corners = [polar(centre, (half - rounded) * math.sqrt(2), 45 + 90 * quarter) for quarter in range(4)]
    return [
        polar(corner, rounded, 90 * quarter + step)
        for quarter, corner in enumerate(corners)
        for step in range(0, 91, 15)
    ]


def _glow(heat: int) -> Colour:
    return min(255, 185 + 2 * heat), 192 - heat, max(40, 205 - 3 * heat)
