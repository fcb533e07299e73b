"""Many games as one Gymnasium vector environment."""

from collections.abc import Sequence
from typing import Any

import gymnasium
import numpy as np
from gymnasium.vector import AutoresetMode
from gymnasium.vector.utils import batch_space
from numpy.typing import ArrayLike, NDArray

from playfield._batch import (
    KEEP_EPISODE,
    NEXT_EPISODE,
    RENDER_MODES,
    Batch,
    Features,
    FilePath,
    checked_seed,
    frames_a_second,
    refuse_options,
)

Flags = NDArray[np.bool_]


class VectorEnv(gymnasium.vector.VectorEnv[Features, ArrayLike, NDArray[Any]]):
    """Seat 0 of many games, stepped by one process.

    Keyword arguments are the game's options, `pool`, `pool_start`, `threads` and `max_episode_steps`.
    """

    def __init__(
        self,
        game: str,
        num_envs: int = 1,
        render_mode: str | None = None,
        autoreset_mode: AutoresetMode | str = AutoresetMode.NEXT_STEP,
        **options: Any,
    ) -> None:
        mode = self.autoreset_mode = AutoresetMode(autoreset_mode)
        self._batch = Batch(game, options, render_mode, num_envs=num_envs, autoreset=mode is AutoresetMode.NEXT_STEP)
        self.metadata = {"render_modes": RENDER_MODES, "render_fps": frames_a_second(game), "autoreset_mode": mode}
        self.num_envs, self.render_mode = self._batch.size, render_mode
        self.single_observation_space = self._batch.observation_space()
        self.single_action_space = self._batch.action_space()
        self.observation_space = batch_space(self.single_observation_space, self.num_envs)
        self.action_space = batch_space(self.single_action_space, self.num_envs)
        self._all = np.ones(self.num_envs, np.bool_)

    def reset(
        self, *, seed: int | Sequence[int | None] | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Features, dict[str, Any]]:
        """Begins the games of `seed`, `seed + 1` and so on, or of a list. `options["reset_mask"]` picks which."""
        refuse_options(options, "reset_mask")
        chosen = self._all
        if options:
            self._batch.require_episode()
            chosen = np.array(options["reset_mask"])
            if chosen.dtype != np.bool_ or chosen.shape != (self.num_envs,):
                raise ValueError(
                    f"reset_mask: found {chosen.dtype} of shape {chosen.shape}, want {self.num_envs} bools"
                )
        observations = self._batch.reset(np.where(chosen, self._starts(seed), KEEP_EPISODE))
        return observations[:, 0], self._info(chosen)

    def _starts(self, seed: int | Sequence[int | None] | None) -> NDArray[np.int64]:
        if isinstance(seed, Sequence | np.ndarray):
            if len(seed) != self.num_envs:
                raise ValueError(f"seed: found a list of {len(seed)}, want {self.num_envs}")
            unseeded = self._batch.unseeded(self.np_random)
            return np.array(
                [other if one is None else checked_seed(one) for one, other in zip(seed, unseeded, strict=True)]
            )
        if seed is None:
            return self._batch.unseeded(self.np_random)
        first = checked_seed(seed)
        super().reset(seed=first)
        return np.arange(first, checked_seed(first + self.num_envs - 1) + 1)

    def step(self, actions: ArrayLike) -> tuple[Features, NDArray[np.float64], Flags, Flags, dict[str, Any]]:
        """Takes an action in each game. One that is masked out changes nothing, and sets `info["refused"]`."""
        batch = self._batch
        observations = batch.step(actions, (self.num_envs,))[:, 0]
        rewards, terminated, truncated = batch.rewards[:, 0].copy(), batch.terminated.copy(), batch.truncated.copy()
        info = self._info()
        if self.autoreset_mode is AutoresetMode.SAME_STEP and (over := terminated | truncated).any():
            last = np.full(self.num_envs, None, object)
            for index in np.flatnonzero(over):
                last[index] = observations[index].copy()
            final = {"final_obs": last, "_final_obs": over, "final_info": self._info(over), "_final_info": over.copy()}
            observations = batch.reset(np.where(over, NEXT_EPISODE, KEEP_EPISODE))[:, 0]
            info = self._info() | final
        return observations, rewards, terminated, truncated, info

    def _info(self, present: Flags | None = None) -> dict[str, Any]:
        """In Gymnasium's form: beside each key, `_key` says which environments have it, and the rest hold 0."""
        batch = self._batch
        has = self._all if present is None else present
        info = {
            "action_mask": batch.masks[:, 0].copy(),
            "_action_mask": has.copy(),
            "refused": batch.refused.copy(),
            "_refused": has.copy(),
            "score": batch.scores[:, 0].copy(),
            "_score": has.copy(),
            "seed": batch.seeds.copy(),
            "_seed": has.copy(),
        }
        if present is not None:
            for array in info.values():
                array[~present] = 0
        return info

    def action_masks(self) -> Flags:
        """For each game, true for each action that the rules allow now."""
        self._batch.require_episode()
        return self._batch.masks[:, 0].astype(np.bool_)

    def render(self) -> tuple[Any, ...]:
        """A picture of each game."""
        return tuple(self._batch.render(index) for index in range(self.num_envs))

    def save_replay(self, path: FilePath, index: int, *, previous: bool = False) -> None:
        """Writes one game's episode so far, or the one before its last reset, for `playfield verify` and `view`."""
        self._batch.save_replay(path, index, previous)

    def close_extras(self, **_: Any) -> None:
        if hasattr(self, "_batch"):  # some releases of Gymnasium close even one that failed to be made
            self._batch.close()
