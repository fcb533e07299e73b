"""A Conveyor bot to start from. It sends the shooter that has the most to hit for its ammo.

Try it:  playfield play conveyor --agent main.py --show
Rules:   playfield games conveyor

This file is run afresh for each game, so globals last for one game. What you print goes to standard error.
"""

from __future__ import annotations

from collections import Counter
from typing import Any


def exposed(obs: dict[str, Any]) -> Counter[str]:
    """Counts, by colour, the cubes that are at an end of their row or column."""
    # config is the level as it began, and hits[i] is what is left of its cube i.
    cubes = [cube for cube, hits in zip(obs["config"]["cells"], obs["hits"]) if hits > 0]
    rows: dict[int, list[int]] = {}
    columns: dict[int, list[int]] = {}
    for cube in cubes:
        rows.setdefault(cube["y"], []).append(cube["x"])
        columns.setdefault(cube["x"], []).append(cube["y"])

    def at_end(place: int, line: list[int]) -> bool:
        return place in (min(line), max(line))

    return Counter(c["color"] for c in cubes if at_end(c["x"], rows[c["y"]]) or at_end(c["y"], columns[c["x"]]))


def get_action(obs: dict[str, Any]) -> dict[str, Any]:
    if obs["status"] == "lost":  # only with boosters does a game go on after that
        return {"type": "continueRun"}
    targets = exposed(obs)
    colors = {shooter["id"]: shooter["color"] for column in obs["config"]["columns"] for shooter in column}

    def worth(choice: dict[str, Any]) -> float:
        # A shooter that spends all its ammo needs no slot on the bench. To do better: look at who stands behind it.
        hits = targets[colors[choice["id"]]]
        if choice["from"] == "bench":  # it gets its slot back, so it is safe to send if it can hit at all
            return 2 if hits else -1
        return float(min(1, hits / obs["ammo"][choice["id"]]))

    # available is the shooters at the fronts of the columns and on the bench.
    ready = [choice for choice in obs["available"] if choice["ok"]]
    if not ready:
        return {"type": "tick"}
    return {"type": "launch", "id": max(ready, key=worth)["id"]}
