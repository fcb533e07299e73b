import contextlib
from pathlib import Path

import numpy as np
import pytest
from pettingzoo.test import api_test, parallel_api_test, parallel_seed_test, seed_test
from support import same, verified

from playfield import paintvolley_v0

RIGHT = 2


@pytest.mark.parametrize("players", [2, 3])
def test_api(players: int) -> None:
    with contextlib.closing(paintvolley_v0.env(players=players)) as env:
        api_test(env, num_cycles=1600 if players == 2 else 50)


def test_parallel_api() -> None:
    with contextlib.closing(paintvolley_v0.parallel_env()) as env:
        parallel_api_test(env, num_cycles=1600)


def test_seeds() -> None:
    seed_test(paintvolley_v0.env)
    parallel_seed_test(paintvolley_v0.parallel_env)


def test_a_later_seat_sees_an_earlier_seats_move() -> None:
    with contextlib.closing(paintvolley_v0.raw_env()) as env:
        env.reset(seed=7)
        before = env.observe("player_1")
        assert [env.infos[agent]["action_mask"].sum() for agent in env.agents] == [6, 0]
        env.step(RIGHT)
        assert env.agent_selection == "player_1"
        assert [env.infos[agent]["action_mask"].sum() for agent in env.agents] == [0, 6]
        (changed,) = np.flatnonzero(env.observe("player_1") != before)
        assert env.observe("player_1")[changed] - before[changed] == pytest.approx(0.5 / 16)


def test_both_kinds_play_the_same_game_and_pay_its_scores(tmp_path: Path) -> None:
    rng, totals = np.random.default_rng(0), np.zeros(3)
    turns, rounds = paintvolley_v0.raw_env(players=3), paintvolley_v0.parallel_env(players=3)
    with contextlib.closing(turns), contextlib.closing(rounds):
        turns.reset(seed=7)
        rounds.reset(seed=7)
        while rounds.agents:
            actions = dict(zip(rounds.agents, rng.integers(6, size=3), strict=True))
            observations, rewards, terminated, truncated, _ = rounds.step(actions)
            for action in actions.values():
                turns.step(action)
            same(observations, {agent: turns.observe(agent) for agent in actions})
            assert (rewards, terminated, truncated) == (turns.rewards, turns.terminations, turns.truncations)
            totals += list(rewards.values())
        turns.save_replay(tmp_path / "turns.json")
        rounds.save_replay(tmp_path / "rounds.json")
    replay = verified(tmp_path / "turns.json")
    assert replay == verified(tmp_path / "rounds.json")
    assert (replay["seed"], replay["end"], replay["scores"]) == (7, "ended", list(totals))
    assert totals.min() > 0


def test_a_missing_action_is_named() -> None:
    with contextlib.closing(paintvolley_v0.parallel_env()) as env:
        env.reset()
        with pytest.raises(ValueError, match="player_1"):
            env.step({"player_0": RIGHT})
