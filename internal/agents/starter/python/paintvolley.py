"""A PaintVolley bot to start from.

Try it:  playfield paintvolley main.py main.py -r 4
         playfield play paintvolley --agent main.py --agent greedy --show
Rules:   playfield games paintvolley

This file is run afresh for each game, so globals last for one game. get_action has 0.1 s a tick.
What you print goes to standard error, and --strict stops at your first exception.
"""

from __future__ import annotations

from typing import Any

LOOK_AHEAD = 200  # ticks


def landing(ball: dict[str, Any], obs: dict[str, Any]) -> tuple[float, int]:
    """Where the ball next comes down to a standing player's head, and in how many ticks."""
    radius = obs["rules"]["ball_radius"]
    right, bottom = obs["field"]["width"] - radius, obs["field"]["height"] - radius
    head = bottom - obs["rules"]["player_height"]  # y grows downwards
    x, y, vx, vy = ball["x"], ball["y"], ball["vx"], ball["vy"]
    if vy == 0:  # balls hang still until someone jumps into them
        return x, 0
    for tick in range(LOOK_AHEAD):
        if vy > 0 and y >= head:
            return x, tick
        x, y = x + vx, y + vy
        if not radius <= x <= right:
            x, vx = min(max(x, radius), right), -vx
        if not radius <= y <= bottom:
            y, vy = min(max(y, radius), bottom), -vy
    return x, LOOK_AHEAD


def get_action(obs: dict[str, Any]) -> str:
    """Returns LEFT, RIGHT, JUMP, JUMP_LEFT, JUMP_RIGHT or NONE."""
    me = obs["players"][obs["you"]["id"]]
    speed, half_width = obs["rules"]["player_speed"], obs["rules"]["player_half_width"]

    def cost(ball: dict[str, Any]) -> float:
        x, ticks = landing(ball, obs)
        walk = abs(x - me["x"]) / speed
        too_late = ball["vy"] != 0 and walk > ticks + 3
        # Taking someone else's ball starts your paint and stops theirs, so prefer those.
        return float(max(ticks, walk) + 100 * too_late + 30 * (ball["color"] == me["color"]))

    ball = min(obs["balls"], key=cost)
    x, _ = landing(ball, obs)
    if ball["vy"] == 0 and abs(x - me["x"]) < half_width and me["can_jump"]:
        return "JUMP"

    # A ball leaves towards the side of the head that it hit. Send it across the middle.
    # To do better: aim at tiles you do not own (obs["tiles"][row][col]), and jump to get there first.
    stance = x + (half_width / 2 if x > obs["field"]["width"] / 2 else -half_width / 2)
    if abs(stance - me["x"]) <= speed / 2:
        return "NONE"
    step = "RIGHT" if stance > me["x"] else "LEFT"

    # Players are solid, so hop over one that is in the way.
    ahead = me["x"] + (speed if step == "RIGHT" else -speed)
    blocked = any(other is not me and abs(other["x"] - ahead) < 2 * half_width for other in obs["players"])
    return "JUMP_" + step if blocked else step
