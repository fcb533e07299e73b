from typing import Any

from playfield._draw.canvas import INK, LINE, Canvas, polar

CENTRE, RING, REACH = (0.0, 0.0), 480, 850  # RU
AU = 10  # to the degree
WISPS = ("#ffd166", "#ff7aa2", "#7be495", "#c59bff")


def draw(seen: dict[str, Any]) -> Canvas:
    caption = "stage {stage}    score {score}    sparks {sparks}    chain {chain}".format(**seen)
    canvas = Canvas((-REACH, -REACH), (2 * REACH, 2 * REACH), caption)
    canvas.disc(CENTRE, RING + 2, None, LINE, 4)
    for shade in seen["shades"]:
        seams = shade["seams"]
        for seam, following in zip(seams, seams[1:] + seams[:1], strict=True):
            start = seam["start"] + seam["width"]
            span = (following["start"] - start) % (360 * AU)
            angles = [(start + span * i / 60) / AU for i in range(61)]
            inner = [polar(CENTRE, shade["r"], angle) for angle in angles]
            outer = [polar(CENTRE, shade["r"] + shade["thick"], angle) for angle in reversed(angles)]
            canvas.polygon(inner + outer, LINE if shade["mercied"] else "#5ec8e5")
    for colour, offset in zip(WISPS, [0, *seen["offsets"]], strict=False):
        wisp = polar(CENTRE, RING, (seen["theta"] + offset) / AU)
        canvas.line([CENTRE, wisp], LINE, 4)
        canvas.disc(wisp, 30, colour, INK if seen["mercy"] else None, 8)
    if seen["phase"] != "playing":
        canvas.text((0, -200), seen["phase"], 80)
    return canvas
