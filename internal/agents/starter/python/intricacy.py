"""An Intricacy bot to start from. It feels its way to the bolt, and tries each move before it repeats one.

Try it:  playfield play intricacy --agent main.py --set name=claw --show
Rules:   playfield games intricacy

This file is run afresh for each game, so globals last for one game. What you print goes to standard error.
"""

from __future__ import annotations

from collections import Counter
from typing import Any

STEPS = {"E": (1, 0), "NE": (0, 1), "NW": (-1, 1), "W": (-1, 0), "SW": (0, -1), "SE": (1, -1)}

tried: Counter[tuple[str, str, str]] = Counter()  # by the lock's picture and the move


def distance(x: int, y: int, cells: list[list[int]]) -> int:
    """The steps on a grid of hexagons to the nearest of some cells."""
    return min(max(abs(x - cx), abs(y - cy), abs(x - cx + y - cy)) for cx, cy in cells)


def get_action(obs: dict[str, Any]) -> dict[str, Any]:
    # The lock opens when the bolt area is empty. The first two pieces are the wrench and the hook.
    bolt = list(obs["boltArea"])
    for piece in obs["pieces"][2:]:
        if any(cell in obs["boltArea"] for cell in piece["cells"]):
            bolt += piece["cells"]

    moves = []  # each move's type and direction, and how much further from the bolt it leads
    for tool in obs["pieces"][:2]:
        x, y = tool["cells"][0]
        for way, (dx, dy) in STEPS.items():
            moves.append((tool["kind"], way, distance(x + dx, y + dy, bolt) - distance(x, y, bolt)))
    moves += [("turn", "cw", 0), ("turn", "ccw", 0)]

    # To do better: work out what each move would do to obs["pieces"] and obs["springs"], and search.
    kind, way, _ = min(moves, key=lambda move: 3 * tried[obs["picture"], move[0], move[1]] + move[2])
    tried[obs["picture"], kind, way] += 1
    return {"type": kind, "dir": way}
