"""A batch of games as NumPy arrays. Every kind of environment is a thin face on this."""

import base64
import keyword
import operator
import os
import weakref
from collections.abc import Mapping
from typing import Any, Literal, SupportsIndex, TypeAlias

import gymnasium
import numpy as np
from numpy.typing import ArrayLike, NDArray

from playfield._core import Core
from playfield._process import Process, as_json

MAX_SEED = 2**53 - 1
MAX_STATE = 1 << 30  # bytes
NEXT_EPISODE, KEEP_EPISODE = -1, -2  # beside seeds, in what reset takes
RENDER_MODES = ["ansi", "rgb_array"]

# Keyword arguments that are the batch's. Any other is an option of the game.
_SETTINGS = ("pool", "pool_start", "threads", "max_episode_steps")

Control = Literal["first", "turns", "rounds"]  # seat 0; every seat in turn; every seat at once
Box: TypeAlias = "gymnasium.spaces.Box[Any]"  # in quotes, since they are generic only in later Gymnasiums
Discrete: TypeAlias = "gymnasium.spaces.Discrete[Any]"
Features = NDArray[np.float32]
Frame = str | NDArray[np.uint8]
FilePath = str | os.PathLike[str]


class Batch:
    """The arrays are indexed by environment and then, where seats differ, by seat. Each call overwrites them."""

    masks: NDArray[np.int8]
    rewards: NDArray[np.float64]
    scores: NDArray[np.int64]
    seeds: NDArray[np.int64]
    turns: NDArray[np.int64]
    terminated: NDArray[np.bool_]
    truncated: NDArray[np.bool_]
    refused: NDArray[np.bool_]
    starts: NDArray[np.int64]
    actions: NDArray[np.int64]
    advice: NDArray[np.int64]
    frame: NDArray[np.uint8]  # one for the whole batch: height, width and colour

    def __init__(
        self,
        game: str,
        keywords: dict[str, Any],
        render_mode: str | None,
        control: Control = "first",
        num_envs: int = 1,
        autoreset: bool = False,
        in_rows: bool = False,
    ) -> None:
        """With in_rows, observations have one axis for environments and seats together."""
        if render_mode is not None and render_mode not in RENDER_MODES:
            raise ValueError(f"render_mode: found {render_mode!r}, want None, 'ansi' or 'rgb_array'")
        self._recipe = (game, keywords, render_mode, control, num_envs, autoreset, in_rows)
        self._render_mode = render_mode
        settings = {name: value for name, value in keywords.items() if name in _SETTINGS and value is not None}
        self._options = {option_name(name): value for name, value in keywords.items() if name not in _SETTINGS}
        self.process = Process(
            "open",
            {
                "game": game,
                "options": self._options,
                "control": control,
                "num_envs": num_envs,
                "autoreset": autoreset,
                **settings,
            },
        )
        for name, array in self.process.arrays.items():
            if name != "observations":
                setattr(self, name, np.ndarray(buffer=self.process.memory, **array))
        pages, self.size, self.seats, self._features = self.process.arrays["observations"]["shape"]
        self._first_page: int = self.process.arrays["observations"]["offset"]
        self._page_shape = (*([self.size * self.seats] if in_rows else [self.size, self.seats]), self._features)
        self._page_bytes = 4 * self.size * self.seats * self._features
        self._action_count: int = self.masks.shape[-1]
        self._loans: list[weakref.ref[Features] | None] = [None] * (pages - 1)
        self._flat_actions, self._core = self.actions.ravel(), Core()
        self.flat_rewards, self.flat_scores = self.rewards.ravel(), self.scores.ravel()
        self.mask_rows = self.masks.reshape(-1, self._action_count)
        self.begun = False

    def __reduce__(self) -> tuple[Any, ...]:
        """A copy has the same options, a process of its own, and no episode until it is reset."""
        return Batch, self._recipe

    def observation_space(self) -> Box:
        return gymnasium.spaces.Box(-1.0, 1.0, (self._features,), np.float32)

    def action_space(self) -> Discrete:
        return gymnasium.spaces.Discrete(self._action_count)

    def reset(self, starts: ArrayLike, options: dict[str, Any] | None = None) -> Features:
        """With no options, each environment keeps those that it has."""
        self.process.check()
        self.starts[:] = starts
        observations = self._run("reset", " " + as_json(laid_over(self._options, options)) if options else "")
        self.begun = True
        return observations

    def reset_one(
        self, seed: SupportsIndex | None, rng: np.random.Generator, options: dict[str, Any] | None = None
    ) -> Features:
        """Resets a batch of one, and gives its observations by seat."""
        start = self.unseeded(rng) if seed is None else checked_seed(seed)
        return self.reset(start, options)[0]  # type: ignore[no-any-return]

    def unseeded(self, rng: np.random.Generator) -> NDArray[np.int64]:
        """What reset takes for environments that are given no seed."""
        return np.full(self.size, NEXT_EPISODE) if self.begun else rng.integers(MAX_SEED + 1, size=self.size)

    def step(self, actions: ArrayLike, shape: tuple[int, ...]) -> Features:
        """Takes actions of the given shape, which is the shape that the caller's user knows."""
        self.require_episode()
        given = np.asarray(actions)
        if given.dtype.kind not in "iu":
            raise TypeError(f"actions: found {given.dtype}, want integers")
        if given.shape != shape:
            raise ValueError(f"actions: found shape {given.shape}, want {shape}")
        self._flat_actions[:] = given.ravel()
        try:
            return self._run("step", f" {self._core.hold()}")
        finally:
            self._core.release()

    def get_state(self, index: SupportsIndex | None, redraw: SupportsIndex | None) -> bytes:
        self.require_episode()
        if isinstance(redraw, bool):  # True would be the seed 1, and so the same future every time
            raise TypeError(f"redraw: found {redraw}, want a seed to draw the future from, or None")
        return base64.b64decode(self.process.ask("state", {"index": index, "redraw": redraw}))

    def set_state(self, state: bytes) -> Features:
        if not isinstance(state, bytes | bytearray | memoryview):
            raise TypeError(f"state: found {type(state).__name__}, want the bytes that get_state gave")
        if len(state) > MAX_STATE:
            raise ValueError(f"state: it is past the limit of {MAX_STATE >> 30} GiB")
        self.process.check()
        observations = self._run("restore", " " + base64.b64encode(state).decode())
        self.begun = True
        return observations

    def expert_actions(self, player: str) -> NDArray[np.int64]:
        self.require_episode()
        self.process.ask("expert", {"player": player})
        return self.advice.copy()

    def require_episode(self) -> None:
        self.process.check()
        if not self.begun:
            raise gymnasium.error.ResetNeeded("no episode has begun; call reset first")

    def _run(self, verb: str, rest: str = "") -> Features:
        """Gives observations that are the caller's to keep, by environment and seat.

        A page of shared memory is lent out as it is, and is not written again while any view of it
        lives. Only when all the others are on loan is the last page used, and copied.
        """
        page = 0
        for loan in self._loans:
            if loan is None or loan() is None:
                break
            page += 1
        self.process.ask_checked(f"{verb} {page}{rest}")
        offset = self._first_page + page * self._page_bytes
        observations: Features = np.ndarray(self._page_shape, np.float32, self.process.memory, offset)
        if page == len(self._loans):
            return observations.copy()
        self._loans[page] = weakref.ref(observations)  # NumPy makes it the base of every view
        return observations

    def info(self, seat: int) -> dict[str, Any]:
        """The info of one seat, in a batch of one."""
        return {
            "action_mask": self.masks[0, seat].copy(),
            "refused": bool(self.refused[0]),
            "score": int(self.scores[0, seat]),
            "seed": int(self.seeds[0]),
        }

    def render(self, index: int = 0) -> Frame | None:
        if self._render_mode is None:
            gymnasium.logger.warn("render() needs a render_mode, 'ansi' or 'rgb_array', when the environment is made")
            return None
        self.require_episode()
        if self._render_mode == "ansi":
            return str(self.process.ask("text", {"index": index}))
        self.process.ask("draw", {"index": index})
        return self.frame.copy()

    def save_replay(self, path: FilePath, index: int, previous: bool) -> None:
        self.require_episode()
        self.process.ask("save", {"index": index, "path": os.path.abspath(path), "previous": previous})

    def close(self) -> None:
        self.process.close()
        for name in [*self.process.arrays, "_flat_actions", "flat_rewards", "flat_scores", "mask_rows"]:
            self.__dict__.pop(name, None)


def checked_seed(seed: SupportsIndex) -> int:
    whole = operator.index(seed)
    if not 0 <= whole <= MAX_SEED:
        raise ValueError(f"seed: found {whole}, want 0 to {MAX_SEED}")
    return whole


def frames_a_second(game: str) -> int:
    """The tick rate, or a pace that can be followed in a game that waits for moves."""
    return 30 if game in ("wispbind", "paintvolley") else 4


def option_name(name: str) -> str:
    """An option that is a word of Python's, such as `with`, may be written with an underscore after it."""
    return name[:-1] if name.endswith("_") and keyword.iskeyword(name[:-1]) else name


def laid_over(made: dict[str, Any], given: dict[str, Any]) -> dict[str, Any]:
    """The options of a reset, over those that the environment was made with. None takes one away."""
    if not isinstance(given, Mapping):
        raise TypeError(f"options: found {type(given).__name__}, want a dict")
    options = made | {option_name(name): value for name, value in given.items()}
    return {name: value for name, value in options.items() if value is not None}
