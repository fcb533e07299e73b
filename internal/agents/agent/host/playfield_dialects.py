"""Turns messages into observations, and what a bot returns into answers."""

from __future__ import annotations

import sys
from struct import Struct
from types import CodeType

from playfield_channel import ANSWER, HEADER_SIZE, MAX_BODY, frame, late_import

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

# What a bot is given. It is built anew for every call, so a bot may edit it or keep it.
Observation = object


class InvalidAnswerError(Exception):
    """What a bot returned is no action."""


def shown(value: object) -> str:
    return str(late_import("reprlib").repr(value))


class JSONDialect:
    """Serves any game."""

    def __init__(self) -> None:
        self.json = late_import("json")

    def observation(self, message: bytes) -> Observation:
        return self.json.loads(message[HEADER_SIZE:])

    def answer(self, value: object) -> bytes:
        try:
            body = self.json.dumps(value, allow_nan=False, default=plain).encode()
        except (TypeError, ValueError, RecursionError) as error:
            raise InvalidAnswerError(f"get_action returned {shown(value)}: {error}") from None
        if len(body) > MAX_BODY:
            raise InvalidAnswerError("get_action returned more than 1 MiB")
        return frame(ANSWER, body)


def plain(value: object) -> object:
    """Lets a NumPy number stand for Python's."""
    if hasattr(value, "tolist"):
        return value.tolist()
    raise TypeError(f"{type(value).__name__} has no form in JSON")


CONSTANTS = Struct("<HBBBB10d")
RULES = (
    "ball_radius",
    "ball_speed",
    "player_half_width",
    "player_height",
    "player_speed",
    "jump_speed",
    "gravity",
    "max_bounce_angle",
)
ARENA_ACTIONS = {
    name: frame(ANSWER, bytes([number]))
    for number, name in enumerate(("NONE", "LEFT", "RIGHT", "JUMP", "JUMP_LEFT", "JUMP_RIGHT"))
}


# One expression builds the whole observation, which is much quicker than loops over the seats. Each of PER_SEAT is
# written out for every seat, with its number in place of #.
OBSERVE = """def observe(message):
    tick, SCORE PLAYER BALL = unpack(message)
    for at in range(size, len(message), 3):
        tiles[message[at]][message[at + 1]] = message[at + 2]
    return {
        "tick": tick, "max_ticks": max_ticks, "field": field.copy(), "rules": rules.copy(), "you": you.copy(),
        "players": [PLAYERS], "balls": [BALLS], "tiles": [*map(copy, tiles)], "scores": {SCORES},
    }
"""
PER_SEAT = {
    "PLAYERS": '{"id": #, "color": #, "x": x#, "y": y#, "on_ground": resting#, "can_jump": free#},',
    "BALLS": '{"x": bx#, "y": by#, "vx": vx#, "vy": vy#, "color": color#},',
    "SCORES": "#: score#,",
    "PLAYER": "x#, y#, resting#, free#,",
    "BALL": "bx#, by#, vx#, vy#, color#,",
    "SCORE": "score#,",
}


observers: dict[int, CodeType] = {}


def observer(seats: int) -> CodeType:
    """The code that defines observe."""
    if seats not in observers:
        source = OBSERVE
        for name, text in PER_SEAT.items():
            source = source.replace(name, "".join(text.replace("#", str(seat)) for seat in range(seats)))
        observers[seats] = compile(source, "<playfield>", "exec")
    return observers[seats]


class ArenaDialect:
    """PaintVolley as its original engine presents it. This runs on every tick, so it is written for speed."""

    def __init__(self) -> None:
        self.observation: Callable[[bytes], Observation] = self.begin

    def begin(self, message: bytes) -> Observation:
        """Reads the constants that the first message begins with, and makes the function that reads the rest."""
        max_ticks, n, seat, cols, rows, width, height, *rules = CONSTANTS.unpack_from(message, HEADER_SIZE)
        layout = Struct("<" + "x" * HEADER_SIZE + "H" + "H" * n + "dd??" * n + "ddddb" * n)
        names: dict[str, Any] = {
            "unpack": layout.unpack_from,
            "size": layout.size,
            "max_ticks": max_ticks,
            "field": {"width": width, "height": height, "cols": cols, "rows": rows},
            "rules": dict(zip(RULES, rules)),
            "you": {"id": seat, "color": seat},
            "tiles": [[-1] * cols for _ in range(rows)],
            "copy": list.copy,
        }
        exec(observer(n), names)
        self.observation = names["observe"]
        return self.observation(message[CONSTANTS.size :])

    def answer(self, value: object) -> bytes:
        if type(value) is str and value in ARENA_ACTIONS:
            return ARENA_ACTIONS[value]
        answer = ARENA_ACTIONS.get(value.strip().upper()) if isinstance(value, str) else None
        if answer is None:
            raise InvalidAnswerError(f"get_action returned {shown(value)}; want one of {', '.join(ARENA_ACTIONS)}")
        return answer


class ArraysDialect:
    """For policy(features, mask): the arrays of the Python package's environments, and an action's number."""

    def __init__(self) -> None:
        try:
            self.numpy = late_import("numpy")
        except ImportError as error:
            raise ImportError(
                f"policy is given NumPy arrays, and {sys.executable} cannot import NumPy ({error}); "
                "install it there, or name another Python in PLAYFIELD_PYTHON"
            ) from None
        self.index = late_import("operator").index
        self.actions = 0

    def observation(self, message: bytes) -> Observation:
        """The message is the number of actions in 4 bytes, the mask, and the features."""
        mask_at = HEADER_SIZE + 4
        self.actions = int.from_bytes(message[HEADER_SIZE:mask_at], "little")
        mask = self.numpy.frombuffer(message, "int8", self.actions, mask_at).copy()
        return self.numpy.frombuffer(message, "<f4", offset=mask_at + self.actions).astype("float32"), mask

    def answer(self, value: object) -> bytes:
        try:
            number = self.index(value)
        except TypeError:
            number = -1
        if isinstance(value, bool) or not 0 <= number < self.actions:
            raise InvalidAnswerError(f"policy returned {shown(value)}; want an integer from 0 to {self.actions - 1}")
        return frame(ANSWER, number.to_bytes(4, "little"))


DIALECTS: dict[str, type[JSONDialect | ArenaDialect | ArraysDialect]] = {
    "json": JSONDialect,
    "arena": ArenaDialect,
    "arrays": ArraysDialect,
}
