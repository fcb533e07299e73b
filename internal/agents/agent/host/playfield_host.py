"""The process that Playfield keeps for a seat. It forks for each game, so that nothing a bot does,
to its own modules or to Python's, reaches the next game, and Python starts only once.
Where it is told that it will have one game, or cannot fork, it plays that itself."""

from __future__ import annotations

import _signal as signal  # type: ignore[import-not-found]  # signal itself takes long to import
import atexit
import gc
import os
import sys
from io import TextIOWrapper

from playfield_bot import Game, flush_output, prepare
from playfield_channel import NO_ANSWER, YES, Channel, late_import

GAME_ENDED = 113  # an exit status that a bot is unlikely to choose


def main() -> None:
    channel = Channel()
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, TextIOWrapper):
            stream.reconfigure(errors="backslashreplace", write_through=True, line_buffering=True)
    if sys.flags.no_site:
        late_import("site").setquit()  # bots expect exit()
    gc.freeze()  # so that a collection in a fork does not copy every page
    channel.send(b"!")
    if sys.platform != "win32" and os.getpgrp() != os.getpid():
        os.setpgid(0, 0)  # in a jail; what is sent to the group must not reach the jailer
    if sys.platform == "win32" or sys.argv[1:] == ["once"]:
        play(channel, channel.receive())
        channel.send(NO_ANSWER)  # there will be no next game
    else:
        supervise(channel)


def play(channel: Channel, order: bytes) -> None:
    Game(channel, order).play()
    atexit._run_exitfuncs()
    flush_output()
    gc.collect()


def supervise(channel: Channel) -> None:
    while True:
        order = channel.receive()
        prepare(order)
        child = os.fork()
        if child == 0:
            status = 1
            try:
                signal.signal(signal.SIGHUP, signal.SIG_DFL)
                play(channel, order)
                status = GAME_ENDED
            finally:
                os._exit(status)
        # SIGHUP means that Playfield was killed.
        signal.signal(signal.SIGHUP, lambda *_: os.killpg(0, signal.SIGKILL))
        status = os.waitpid(child, 0)[1]
        end_leftovers()
        if not os.WIFEXITED(status):
            os._exit(128 + os.WTERMSIG(status))
        if os.WEXITSTATUS(status) != GAME_ENDED:
            os._exit(os.WEXITSTATUS(status))
        channel.send(YES)


def end_leftovers() -> None:
    """Ends what the bot started in the game just played. Playfield ends any that hold out, later."""
    handler = signal.signal(signal.SIGTERM, signal.SIG_IGN)
    os.killpg(0, signal.SIGTERM)
    signal.signal(signal.SIGTERM, handler)
