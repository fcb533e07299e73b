"""A Wispbind bot to start from. It turns the short way to where every wisp fits the next shade.

Try it:  playfield play wispbind --agent main.py --set stages=3 --show
Rules:   playfield games wispbind

This file is run afresh for each game, so globals last for one game. What you print goes to standard error.
"""

from __future__ import annotations

from typing import Any

CIRCLE = 3600  # angles are in AU
STEP = 72  # the AU that the wisps turn in a tick


def fits(shade: dict[str, Any], angle: int) -> bool:
    """Whether a wisp at this angle will be in a seam when the shade arrives."""
    drift = shade["spin"] * shade["ticksToImpact"]
    # "iris" is the width that each seam has yet to lose.
    return any((angle - seam["start"] - drift) % CIRCLE < seam["width"] - shade["iris"] for seam in shade["seams"])


def get_action(obs: dict[str, Any]) -> dict[str, Any]:
    if obs["phase"] == "waiting":
        return {"type": "start"}
    if obs["phase"] == "breather":
        return {"type": "continue"}

    # The first wisp is at theta, and each other is an offset from it. Shades are listed innermost first.
    wisps = [obs["theta"] + offset for offset in [0, *obs["offsets"]]]
    if obs["shades"]:
        # To do better: a shade keeps spinning while it passes, so find a place that fits until it is gone.
        for ticks in range(CIRCLE // STEP // 2 + 1):
            for way in (1, -1):
                if all(fits(obs["shades"][0], wisp + way * ticks * STEP) for wisp in wisps):
                    return {"type": "tick", "dir": way if ticks else 0}
    return {"type": "tick", "dir": 0}
