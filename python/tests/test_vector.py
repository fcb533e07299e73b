import contextlib
import os
import sys
from pathlib import Path
from typing import Any

import gymnasium
import numpy as np
import pytest
from gymnasium.vector import AutoresetMode
from gymnasium.wrappers.vector import RecordEpisodeStatistics
from support import HOLD, START, WISPBIND, legal, make, make_vec, same, verified

N = 3


def compare(name: str, mode: AutoresetMode, steps: int, **options: Any) -> int:
    """Plays a vector beside Gymnasium's own row of single environments, and counts the episodes that end."""
    rng, ended = np.random.default_rng(0), 0
    singles = gymnasium.make_vec(name, N, "sync", {"autoreset_mode": mode}, **options)
    with (
        contextlib.closing(singles),
        contextlib.closing(make_vec(name, N, autoreset_mode=mode, threads=2, **options)) as ours,
    ):
        assert ours.metadata["autoreset_mode"] is mode
        assert (ours.observation_space, ours.action_space) == (singles.observation_space, singles.action_space)
        same(ours.reset(seed=7), singles.reset(seed=7))
        for _ in range(steps):
            masks = ours.action_masks()
            actions = legal(rng, masks | (rng.random(masks.shape) < 0.05))  # and now and then one that is refused
            step = ours.step(actions)
            same(step, singles.step(actions))
            over = step[2] | step[3]
            ended += over.sum()
            if mode is AutoresetMode.DISABLED and over.any():
                same(ours.reset(options={"reset_mask": over}), singles.reset(options={"reset_mask": over}))
    return ended


def test_a_vector_is_its_single_environments_through_whole_games(name: str) -> None:
    steps = {"PaintVolley": 1510, "Switchtail": 2000, "Conveyor": 200}.get(gymnasium.spec(name).name, 600)
    assert compare(name, AutoresetMode.NEXT_STEP, steps) > 0


@pytest.mark.parametrize("mode", AutoresetMode)
def test_each_autoreset_mode_is_kept(mode: AutoresetMode) -> None:
    assert compare(WISPBIND, mode, 600, max_episode_steps=230) >= 2 * N


def test_next_step_is_the_default_mode() -> None:
    with contextlib.closing(RecordEpisodeStatistics(make_vec(WISPBIND, 1))) as envs:
        assert envs.metadata["autoreset_mode"] is AutoresetMode.NEXT_STEP
        envs.reset(seed=7)
        _, _, terminated, _, info = envs.step([START])
        while not terminated[0]:
            _, _, terminated, _, info = envs.step([HOLD])
        assert info["episode"]["r"] == info["score"]
        assert envs.step([HOLD])[4]["seed"] != 7


def test_a_pool_draws_from_its_own_seeds_alone(name: str, tmp_path: Path) -> None:
    rng, seen = np.random.default_rng(0), set()
    with contextlib.closing(make_vec(name, 4, pool=3, pool_start=7, max_episode_steps=5)) as envs, make(name) as env:
        observations, info = envs.reset(seed=7)
        assert list(info["seed"]) == [7, 8, 9, 7]
        same(observations[1], env.reset(seed=8)[0])
        for _ in range(64):
            observations, _, _, _, info = envs.step(legal(rng, info["action_mask"]))
            seen.add(info["seed"][1])
        envs.save_replay(tmp_path / "replay.json", 1)
    assert seen == {7, 8, 9}
    replay = verified(tmp_path / "replay.json")
    assert (replay["seed"], replay["scores"][0]) == (info["seed"][1], info["score"][1])


def test_results_are_the_callers_to_keep() -> None:
    """Though observations are lent from shared memory, however many are held, through whatever view."""
    kept, copies = [], []
    with contextlib.closing(make_vec(WISPBIND, 2)) as envs:
        envs.reset(seed=0)
        for action in [START] + [HOLD] * 9:
            observations, rewards, _, _, info = envs.step([action, action])
            kept.append((observations[1][2:], rewards, info["action_mask"]))
            copies.append(tuple(array.copy() for array in kept[-1]))
            del observations
    assert not np.array_equal(copies[1][0], copies[2][0])
    same(kept, copies)


def test_seeds_may_be_a_list_and_are_checked() -> None:
    with contextlib.closing(make_vec(WISPBIND, 2, render_mode="ansi")) as envs:
        assert list(envs.reset(seed=[9, 4])[1]["seed"]) == [9, 4]
        first, second = envs.reset(seed=[None, 4])[1]["seed"]
        assert first != 9
        assert second == 4
        with pytest.raises(ValueError, match="list of 3, want 2"):
            envs.reset(seed=[1, 2, 3])
        with pytest.raises(ValueError, match=f"found {2**53}"):
            envs.reset(seed=2**53 - 1)
        with pytest.raises(ValueError, match=r"shape \(1,\), want \(2,\)"):
            envs.step([START])
        with pytest.raises(ValueError, match="environment 1: found 6"):
            envs.step([START, 6])
        assert [frame.split()[0] for frame in envs.render()] == ["waiting", "waiting"]


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux holds a thread to a core")
def test_a_step_is_taken_on_the_callers_core_and_leaves_the_caller_free():
    allowed = os.sched_getaffinity(0)
    envs = gymnasium.make_vec("playfield/Wispbind-v0", num_envs=4, threads=1)
    envs.reset(seed=1)

    def held():
        threads = map(int, os.listdir(f"/proc/{envs._batch.process.pid}/task"))
        return [cores for cores in map(os.sched_getaffinity, threads) if cores != allowed]

    envs.step([3] * 4)
    assert os.sched_getaffinity(0) == allowed
    assert [len(cores) for cores in held()] == [1] * (len(allowed) > 1)
    with pytest.raises(ValueError, match="action"):
        envs.step([99] * 4)
    assert os.sched_getaffinity(0) == allowed
    envs.reset()
    assert not held()
    envs.close()
