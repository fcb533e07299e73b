"""Many games as one Gymnasium vector environment."""

from collections.abc import Sequence
from typing import Any, ClassVar, SupportsIndex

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
    Box,
    Control,
    Discrete,
    Features,
    FilePath,
    checked_seed,
    frames_a_second,
)

Flags = NDArray[np.bool_]


class VectorEnv(gymnasium.vector.VectorEnv[Features, ArrayLike, NDArray[Any]]):
    """Seat 0 of many games, stepped by one process.

    Keyword arguments are the game's options, `pool`, `pool_start`, `threads` and `max_episode_steps`.
    """

    _control: ClassVar[Control] = "first"
    single_observation_space: Box
    single_action_space: Discrete

    def __init__(
        self,
        game: str,
        num_envs: int = 1,
        render_mode: str | None = None,
        autoreset_mode: AutoresetMode | str = AutoresetMode.NEXT_STEP,
        **options: Any,
    ) -> None:
        mode = self.autoreset_mode = AutoresetMode(autoreset_mode)
        autoreset = mode is AutoresetMode.NEXT_STEP
        self._batch = Batch(game, options, render_mode, self._control, num_envs, autoreset, in_rows=True)
        self.metadata = {"render_modes": RENDER_MODES, "render_fps": frames_a_second(game), "autoreset_mode": mode}
        self.num_envs, self.render_mode = self._batch.size * self._batch.seats, render_mode
        self.single_observation_space = self._batch.observation_space()
        self.single_action_space = self._batch.action_space()
        self.observation_space = batch_space(self.single_observation_space, self.num_envs)
        self.action_space = batch_space(self.single_action_space, self.num_envs)
        self._all = np.ones(self.num_envs, np.bool_)

    def reset(
        self, *, seed: int | Sequence[int | None] | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Features, dict[str, Any]]:
        """Begins the games of `seed`, `seed + 1` and so on, or of a list. `options["reset_mask"]` picks which.

        Other `options` are the game's, for the games that are reset. They are laid over those that it was made with,
        and hold until others are given.
        """
        chosen, options = self._all, dict(options or {})
        if "reset_mask" in options:
            self._batch.require_episode()
            chosen = self._checked_mask(options.pop("reset_mask"))
        starts = np.where(chosen[:: self._batch.seats], self._starts(seed), KEEP_EPISODE)
        return self._batch.reset(starts, options), self._info(chosen)

    def _checked_mask(self, given: ArrayLike) -> Flags:
        mask = np.array(given)
        if mask.dtype != np.bool_ or mask.shape != (self.num_envs,):
            raise ValueError(f"reset_mask: found {mask.dtype} of shape {mask.shape}, want {self.num_envs} bools")
        if (mask != self._for_each_seat(mask[:: self._batch.seats])).any():
            raise ValueError("reset_mask: want the same for every seat of a game")
        return mask

    def _for_each_seat(self, by_game: NDArray[Any]) -> NDArray[Any]:
        """A copy, with a row for each seat."""
        return by_game.copy() if self._batch.seats == 1 else by_game.repeat(self._batch.seats)

    def _starts(self, seed: int | Sequence[int | None] | None) -> NDArray[np.int64]:
        games = self._batch.size
        if isinstance(seed, Sequence | np.ndarray):
            if len(seed) != games:
                raise ValueError(f"seed: found a list of {len(seed)}, want {games}")
            unseeded = self._batch.unseeded(self.np_random)
            return np.array(
                [other if one is None else checked_seed(one) for one, other in zip(seed, unseeded, strict=True)]
            )
        if seed is None:
            return self._batch.unseeded(self.np_random)
        first = checked_seed(seed)
        super().reset(seed=first)
        return np.arange(first, checked_seed(first + games - 1) + 1)

    def step(self, actions: ArrayLike) -> tuple[Features, NDArray[np.float64], Flags, Flags, dict[str, Any]]:
        """Takes an action in each game. One that is masked out changes nothing, and sets `info["refused"]`."""
        batch = self._batch
        observations = batch.step(actions, (self.num_envs,))
        rewards = batch.flat_rewards.copy()
        terminated, truncated = self._for_each_seat(batch.terminated), self._for_each_seat(batch.truncated)
        info = self._info()
        if self.autoreset_mode is AutoresetMode.SAME_STEP and (over := terminated | truncated).any():
            last = np.full(self.num_envs, None, object)
            for index in np.flatnonzero(over):
                last[index] = observations[index].copy()
            final = {"final_obs": last, "_final_obs": over, "final_info": self._info(over), "_final_info": over.copy()}
            observations = batch.reset(np.where(over[:: batch.seats], NEXT_EPISODE, KEEP_EPISODE))
            info = self._info() | final
        return observations, rewards, terminated, truncated, info

    def _info(self, present: Flags | None = None) -> dict[str, Any]:
        """In Gymnasium's form: beside each key, `_key` says which environments have it, and the rest hold 0."""
        batch = self._batch
        has = self._all if present is None else present
        info = {
            "action_mask": batch.mask_rows.copy(),
            "_action_mask": has.copy(),
            "refused": self._for_each_seat(batch.refused),
            "_refused": has.copy(),
            "score": batch.flat_scores.copy(),
            "_score": has.copy(),
            "seed": self._for_each_seat(batch.seeds),
            "_seed": has.copy(),
        }
        if present is not None:
            for array in info.values():
                array[~present] = 0
        return info

    def action_masks(self) -> Flags:
        """For each game, true for each action that the rules allow now."""
        self._batch.require_episode()
        return self._batch.mask_rows.astype(np.bool_)

    def expert_action(self, player: str = "best") -> NDArray[np.int64]:
        """For each row, the action that a built-in player would take now, or 0 where the game is over."""
        return self._batch.expert_actions(player).ravel()

    def get_state(self, index: SupportsIndex | None = None, *, redraw: SupportsIndex | None = None) -> bytes:
        """The states of all games end to end, or that of one.

        With `redraw`, a seed, all that no seat can see is drawn afresh in them: from `redraw`, `redraw + 1` and so on.
        """
        return self._batch.get_state(index, redraw)

    def set_state(self, state: bytes) -> tuple[Features, dict[str, Any]]:
        """Goes on from as many states as there are games, end to end. It needs no reset first."""
        return self._batch.set_state(state), self._info()

    def render(self) -> tuple[Any, ...]:
        """A picture of each game."""
        return tuple(self._batch.render(index) for index in range(self._batch.size))

    def save_replay(self, path: FilePath, index: int, *, previous: bool = False) -> None:
        """Writes one game's episode so far, or the one before its last reset, for `playfield verify` and `view`."""
        self._batch.save_replay(path, index, previous)

    def close_extras(self, **_: Any) -> None:
        if hasattr(self, "_batch"):  # some releases of Gymnasium close even one that failed to be made
            self._batch.close()
