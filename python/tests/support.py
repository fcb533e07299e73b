import json
import subprocess
from pathlib import Path
from typing import Any

import gymnasium
import numpy as np
from numpy.typing import NDArray

import playfield

WISPBIND = "playfield/Wispbind-v0"
HOLD, START = 1, 3  # of Wispbind's actions


def make(name: str, **options: Any) -> playfield.Env:
    env = gymnasium.make(name, **options)
    assert isinstance(env, playfield.Env)
    return env


def make_vec(name: str, num_envs: int, **options: Any) -> playfield.VectorEnv:
    envs = gymnasium.make_vec(name, num_envs, **options)
    assert isinstance(envs, playfield.VectorEnv)
    return envs


def legal(rng: np.random.Generator, masks: NDArray[Any]) -> Any:
    """A legal action for each row, or 0 where there is none."""
    return (masks * (1 + rng.random(masks.shape))).argmax(axis=-1)


def command(*arguments: object) -> str:
    """What the playfield command prints. It must succeed."""
    return subprocess.check_output([playfield.find_program(), *map(str, arguments)], text=True)


def verified(replay: Path) -> Any:
    command("verify", replay)
    return json.loads(replay.read_text())


def same(ours: Any, theirs: Any) -> None:
    """Asserts that two results are equal in every key, value, shape and type."""
    if isinstance(theirs, dict):
        assert ours.keys() == theirs.keys()
        for key in theirs:
            same(ours[key], theirs[key])
    elif isinstance(theirs, tuple | list) or (isinstance(theirs, np.ndarray) and theirs.dtype == object):
        for one, other in zip(ours, theirs, strict=True):
            same(one, other)
    else:
        assert np.asarray(ours).dtype == np.asarray(theirs).dtype
        assert np.array_equal(ours, theirs)
