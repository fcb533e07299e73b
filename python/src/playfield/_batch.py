"""A batch of games as NumPy arrays. Every kind of environment is a thin face on this."""

import keyword
import operator
import os
import weakref
from typing import Any, Literal, SupportsIndex

import gymnasium
import numpy as np
from numpy.typing import ArrayLike, NDArray

from playfield._process import Process

MAX_SEED = 2**53 - 1
NEXT_EPISODE, KEEP_EPISODE = -1, -2  # beside seeds, in what reset takes
RENDER_MODES = ["ansi", "rgb_array"]

# Keyword arguments that are the batch's. Any other is an option of the game.
_SETTINGS = ("pool", "pool_start", "threads", "max_episode_steps")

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
    frame: NDArray[np.uint8]  # one for the whole batch: height, width and colour

    def __init__(
        self,
        game: str,
        keywords: dict[str, Any],
        render_mode: str | None,
        control: Literal["first", "turns", "rounds"] = "first",
        num_envs: int = 1,
        autoreset: bool = False,
    ) -> None:
        if render_mode is not None and render_mode not in RENDER_MODES:
            raise ValueError(f"render_mode: found {render_mode!r}, want None, 'ansi' or 'rgb_array'")
        self._recipe = (game, keywords, render_mode, control, num_envs, autoreset)
        self._render_mode = render_mode
        settings = {name: value for name, value in keywords.items() if name in _SETTINGS and value is not None}
        options = {_option_name(name): value for name, value in keywords.items() if name not in _SETTINGS}
        self.process = Process(
            {
                "game": game,
                "options": options,
                "control": control,
                "num_envs": num_envs,
                "autoreset": autoreset,
                **settings,
            }
        )
        for name, array in self.process.arrays.items():
            if name != "observations":
                setattr(self, name, np.ndarray(buffer=self.process.memory, **array))
        pages, self.size, self.seats, self._features = self.process.arrays["observations"]["shape"]
        self._action_count: int = self.masks.shape[-1]
        self._loans: list[weakref.ref[Features] | None] = [None] * (pages - 1)
        self.begun = False

    def __reduce__(self) -> tuple[Any, ...]:
        """A copy has the same options, a process of its own, and no episode until it is reset."""
        return Batch, self._recipe

    def observation_space(self) -> gymnasium.Space[Any]:
        return gymnasium.spaces.Box(-1.0, 1.0, (self._features,), np.float32)

    def action_space(self) -> gymnasium.Space[Any]:
        return gymnasium.spaces.Discrete(self._action_count)

    def reset(self, starts: ArrayLike) -> Features:
        self.process.check()
        self.starts[:] = starts
        observations = self._run("reset")
        self.begun = True
        return observations

    def reset_one(self, seed: SupportsIndex | None, rng: np.random.Generator) -> Features:
        """Resets a batch of one, and gives its observations by seat."""
        start = self.unseeded(rng) if seed is None else checked_seed(seed)
        return self.reset(start)[0]  # type: ignore[no-any-return]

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
        self.actions[:] = given.reshape(self.size, -1)
        return self._run("step")

    def require_episode(self) -> None:
        self.process.check()
        if not self.begun:
            raise gymnasium.error.ResetNeeded("no episode has begun; call reset first")

    def _run(self, verb: str) -> Features:
        """Gives observations that are the caller's to keep, by environment and seat.

        A page of shared memory is lent out as it is, and is not written again while any view of it
        lives. Only when all the others are on loan is the last page used, and copied.
        """
        spare = len(self._loans)
        page = next((i for i, loan in enumerate(self._loans) if loan is None or loan() is None), spare)
        self.process.ask(verb, page)
        shape = (self.size, self.seats, self._features)
        offset = self.process.arrays["observations"]["offset"] + page * 4 * self.size * self.seats * self._features
        observations: Features = np.ndarray(shape, np.float32, self.process.memory, offset)
        if page == spare:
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
        for name in self.process.arrays:
            self.__dict__.pop(name, None)


def checked_seed(seed: SupportsIndex) -> int:
    whole = operator.index(seed)
    if not 0 <= whole <= MAX_SEED:
        raise ValueError(f"seed: found {whole}, want 0 to {MAX_SEED}")
    return whole


def frames_a_second(game: str) -> int:
    """The tick rate, or a pace that can be followed in a game that waits for moves."""
    return 30 if game in ("wispbind", "paintvolley") else 4


def _option_name(name: str) -> str:
    """An option that is a word of Python's, such as `with`, may be written with an underscore after it."""
    return name[:-1] if name.endswith("_") and keyword.iskeyword(name[:-1]) else name


def refuse_options(options: dict[str, Any] | None, *known: str) -> None:
    """A game's options fix its spaces, so they cannot be changed by reset."""
    if unknown := sorted(set(options or ()) - set(known)):
        raise ValueError(f"reset takes no option {unknown[0]!r}; give a game's options to make or make_vec")
