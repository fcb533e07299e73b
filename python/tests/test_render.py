import contextlib

import numpy as np
from support import make, make_vec, same

from playfield import paintvolley_v0


def test_a_vector_draws_each_game_as_a_single_environment_does(name: str) -> None:
    with (
        contextlib.closing(make_vec(name, 2, render_mode="rgb_array")) as envs,
        make(name, render_mode="rgb_array") as env,
    ):
        envs.reset(seed=7)
        for seed, frame in enumerate(envs.render(), 7):
            env.reset(seed=seed)
            same(frame, env.render())


def test_a_frame_is_red_green_and_blue_and_the_callers_to_keep() -> None:
    level = {
        "width": 1,
        "height": 1,
        "cells": [{"x": 0, "y": 0, "color": "#fa8005"}],
        "columns": [[{"id": "s", "color": "#fa8005", "ammo": 1}]],
    }
    with make("playfield/Conveyor-v0", level=level, render_mode="rgb_array") as env:
        env.reset(seed=7)
        first = env.render()
        env.step(0)
        cleared = env.render()
    assert (first == [0xFA, 0x80, 0x05]).all(axis=-1).any()
    assert not (cleared == [0xFA, 0x80, 0x05]).all(axis=-1).any()
    assert first.flags.writeable


def test_pettingzoo_draws_the_field_as_seat_0_sees_it() -> None:
    with make("playfield/PaintVolley-v0", render_mode="rgb_array") as single:
        single.reset(seed=7)
        want = single.render()
    assert (want.shape, want.dtype) == ((512, 640, 3), np.uint8)
    for env in (paintvolley_v0.env(render_mode="rgb_array"), paintvolley_v0.parallel_env(render_mode="rgb_array")):
        with contextlib.closing(env):
            env.reset(seed=7)
            same(env.render(), want)
