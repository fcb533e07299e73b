import colorsys
from typing import Any

from playfield._draw.canvas import GROUND, INK, PANEL, Canvas, Colour


def draw(seen: dict[str, Any]) -> Canvas:
    size, rules = (seen["field"]["width"], seen["field"]["height"]), seen["rules"]
    scores = " : ".join(str(score) for score in seen["scores"].values())
    canvas = Canvas((0, 0), size, f"tick {seen['tick']}    {scores}")
    canvas.box((0, 0), size, PANEL)
    for y, row in enumerate(seen["tiles"]):
        for x, owner in enumerate(row):
            if owner >= 0:
                canvas.box((x + 0.04, y + 0.04), (0.92, 0.92), _colour(owner, 0.55))
    half_width, height = rules["player_half_width"], rules["player_height"]
    for player in seen["players"]:
        x, y = player["x"], player["y"]
        body = [(x - half_width, y), (x + half_width, y), (x + half_width, y + height), (x - half_width, y + height)]
        canvas.polygon(body, _colour(player["color"], 1), INK, 0.1)
        canvas.text((x, y + height / 2), player["id"], 1.1, GROUND)
    for ball in seen["balls"]:
        fill = _colour(ball["color"], 1) if ball["color"] >= 0 else INK
        canvas.disc((ball["x"], ball["y"]), rules["ball_radius"], fill, INK, 0.1)
    return canvas


def _colour(seat: int, brightness: float) -> Colour:
    red, green, blue = colorsys.hsv_to_rgb((0.57 + 0.41 * seat) % 1, 0.65, brightness)
    return round(255 * red), round(255 * green), round(255 * blue)
