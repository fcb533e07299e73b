"""Loads a bot and plays one game with it."""

from __future__ import annotations

import _signal as signal  # type: ignore[import-not-found]  # signal itself takes long to import
import os
import sys
from importlib.machinery import ModuleSpec, SourceFileLoader
from types import FrameType, ModuleType

from playfield_channel import HEADER_SIZE, NO_ANSWER, TURN, YES, Channel, late_import
from playfield_dialects import DIALECTS, InvalidAnswerError, Observation

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

# Windows has no timer signal, so there only Playfield's own, later deadline holds.
set_timer: Callable[[int, float], object] = getattr(signal, "setitimer", lambda _which, _seconds: None)
REAL_TIME = 0


class TimeLimitError(Exception):
    """Raised inside get_action, once, when its time is up."""


def load(path: str, serial: str) -> Callable[[Observation], object]:
    """Runs the file as the original engine does, so that a failure has the same message."""
    sys.path.insert(0, os.path.dirname(os.path.abspath(path)))
    sys.argv[:] = [path]
    if not path.endswith(".py"):
        hint = ValueError(f"{path} is not a .py file; give the path of one")
        raise ImportError("'NoneType' object has no attribute 'loader'") from hint
    name, file = f"bot_module_{serial}", os.path.join(os.getcwd(), path)
    loader = SourceFileLoader(name, file)
    module = sys.modules[name] = ModuleType(name)
    module.__dict__.update(
        __file__=file, __loader__=loader, __package__="", __spec__=ModuleSpec(name, loader, origin=file)
    )
    exec(loader.source_to_code(utf8(loader.get_data(file)), file), vars(module))
    if not hasattr(module, "get_action"):
        raise ImportError(f"Bot module {path} must define a get_action(obs) function")
    get_action: Callable[[Observation], object] = module.get_action
    return get_action


def utf8(source: bytes) -> bytes:
    """Notepad and PowerShell can save UTF-16, which Python does not read."""
    return source.decode("utf-16").encode() if source.startswith((b"\xff\xfe", b"\xfe\xff")) else source


def message_of(error: BaseException) -> str:
    try:
        return str(error)
    except Exception:
        return "(its message cannot be printed)"


def bots_own(formatter: str, *what: object) -> str:
    """Calls a formatter of the module traceback, and drops the frames of this host and of importing."""
    try:
        lines: list[str] = getattr(late_import("traceback"), formatter)(*what)
    except Exception:  # the bot has replaced something that it needs
        return ""
    return "".join(
        line for line in lines if not line.startswith(('  File "<playfield>"', '  File "<frozen ', '  File "<string>"'))
    )


def traceback_of(error: BaseException) -> str:
    text = bots_own("format_exception", type(error), error, error.__traceback__)
    # With none of the bot's lines in it, it would only repeat the reason.
    return text if '  File "' in text else str(error.__cause__ or "")


def flush_output() -> None:
    try:
        sys.stdout.flush()
    except Exception:  # the bot has closed or replaced it
        return


class Game:
    """One seat in one game."""

    def __init__(self, channel: Channel, order: bytes) -> None:
        self.channel = channel
        self.path, self.serial, dialect, seconds = os.fsdecode(order[HEADER_SIZE:]).split("\0")
        self.dialect = DIALECTS[dialect]()
        self.seconds = float(seconds)
        self.calling = False
        self.traced: set[str] = set()

    def play(self) -> None:
        """Returns when the game has ended."""
        try:
            get_action = load(self.path, self.serial)
        except BaseException as error:
            reason = message_of(error) if isinstance(error, Exception) else f"it exited while loading ({error!r})"
            self.channel.report("load", reason, traceback_of(error))
            self.channel.send(NO_ANSWER)
            self.channel.receive()
            return
        if hasattr(signal, "SIGALRM"):
            signal.signal(signal.SIGALRM, self.time_up)
        flush_output()
        self.channel.send(YES)
        self.take_turns(get_action)

    def take_turns(self, get_action: Callable[[Observation], object]) -> None:
        receive, send, dialect, turn = self.channel.receive, self.channel.send, self.dialect, TURN[0]
        while True:
            message = receive()
            if message[HEADER_SIZE - 1] != turn:
                return
            observation = dialect.observation(message)
            try:
                try:
                    self.calling = True
                    set_timer(REAL_TIME, self.seconds)
                    value = get_action(observation)
                finally:
                    self.calling = False
                    set_timer(REAL_TIME, 0)
                answer = dialect.answer(value)
            except BaseException as error:
                self.report(error)
                answer = NO_ANSWER
            send(answer)

    def time_up(self, _signal: int, frame: FrameType | None) -> None:
        if not self.calling:
            return
        reason = f"get_action took more than {self.seconds:g} s"
        stack = bots_own("format_stack", frame) if self.first("timeout") else ""
        self.channel.report("timeout", reason, stack and "Interrupted at (most recent call last):\n" + stack)
        raise TimeLimitError(reason)

    def report(self, error: BaseException) -> None:
        if isinstance(error, InvalidAnswerError):
            self.channel.report("invalid", str(error))
        elif not isinstance(error, TimeLimitError):  # that was reported as it was raised
            reason = f"get_action raised {type(error).__name__}: {message_of(error)[:500]}"
            self.channel.report("exception", reason, traceback_of(error) if self.first("exception") else "")

    def first(self, kind: str) -> bool:
        """A traceback is slow to make, and only the first of a kind is shown."""
        new = kind not in self.traced
        self.traced.add(kind)
        return new
