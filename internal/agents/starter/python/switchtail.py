"""A Switchtail bot to start from. It forges nothing: it lifts pieces onto a bench, and drops them on orders.

Try it:  playfield play switchtail --agent main.py --show
Rules:   playfield games switchtail

This file is run afresh for each game, so globals last for one game. What you print goes to standard error.
"""

from __future__ import annotations

from typing import Any


def piece_at(obs: dict[str, Any], end: dict[str, Any]) -> dict[str, Any] | None:
    """The piece at one end of a swap point, if there is one."""
    return next((p for p in obs["pieces"] if (p["wheel"], p["position"]) == (end["wheel"], end["position"])), None)


def get_action(obs: dict[str, Any]) -> dict[str, Any]:
    # A point is where two wheels meet. The benches move about, but bench1 always meets the shoppe.
    point = next(point for point in obs["points"] if point["id"] == "shoppe-bench1")
    swap = {"type": "swap", "point": point["id"]}
    on_shoppe, on_bench = piece_at(obs, point["a"]), piece_at(obs, point["b"])
    if on_shoppe and not on_bench:  # each piece that leaves the shoppe brings an order
        return swap

    # An order pays by how near the piece is to its shape.
    # To do better: heat a piece on the forge, and let the anvil hammer it to that shape.
    order = next((order for order in obs["orders"] if order["position"] == point["a"]["position"]), None)
    if order and on_bench and not on_shoppe:
        nearest = min(abs(other["shape"] - on_bench["shape"]) for other in obs["orders"])
        if abs(order["shape"] - on_bench["shape"]) == nearest:
            return swap
    return {"type": "turn", "dir": 1}
