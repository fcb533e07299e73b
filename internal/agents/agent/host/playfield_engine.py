"""What a PaintVolley bot gets from `import engine`: the constants of CodeClash's engine, under the contest's rules."""

from __future__ import annotations

import sys
from importlib.machinery import ModuleSpec
from types import ModuleType

CONSTANTS = {
    "COLS": 32,
    "ROWS": 24,
    "WIDTH": 32.0,
    "HEIGHT": 24.0,
    "BALL_RADIUS": 0.6,
    "BALL_SPEED": 0.45,
    "BALL_REST_GAP": 2.0,
    "PLAYER_HALF_WIDTH": 0.9,
    "PLAYER_HEIGHT": 2.5,
    "PLAYER_SPEED": 0.5,
    "JUMP_SPEED": 0.39,
    "GRAVITY": 0.032,
    "STACK_CLEAR": 0.6,
    "MAX_BOUNCE_ANGLE": 1.0471975511965976,
    "MAX_TICKS": 1500,
    "TURN_TIMEOUT": 0.1,
    "NEUTRAL": -1,
    "VALID_ACTIONS": {"NONE", "LEFT", "RIGHT", "JUMP", "JUMP_LEFT", "JUMP_RIGHT"},
}


def absent(name: str) -> object:
    raise AttributeError(f"engine has no {name} here, only the game's constants; Playfield does not play in Python")


class Importer:
    """Comes last among Python's importers, so that a bot's own engine.py is found first."""

    def find_spec(self, name: str, *_: object) -> ModuleSpec | None:
        return ModuleSpec(name, self) if name == "engine" else None  # type: ignore[arg-type]

    def create_module(self, _spec: ModuleSpec) -> None:
        return None

    def exec_module(self, module: ModuleType) -> None:
        vars(module).update(CONSTANTS, __getattr__=absent)


def offer() -> None:
    sys.meta_path.append(Importer())
