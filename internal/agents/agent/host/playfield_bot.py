"""Loads a bot and plays one game with it."""

from __future__ import annotations

import _signal as signal  # type: ignore[import-not-found]  # signal itself takes long to import
import os
import sys
from importlib.machinery import ModuleSpec, SourceFileLoader
from time import monotonic, process_time
from types import CodeType, FrameType, ModuleType

import playfield_engine
from playfield_channel import ANSWER, HEADER_SIZE, NO_ANSWER, TURN, Channel, frame, late_import
from playfield_dialects import DIALECTS, InvalidAnswerError, Observation, observer

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

# Windows has no timer signal, so there only Playfield's own, later deadline holds.
set_timer: Callable[[int, float], object] = getattr(signal, "setitimer", lambda _which, _seconds: None)
REAL_TIME, PROCESSOR_TIME = 0, 2
ALARM = getattr(signal, "SIGALRM", signal.SIGINT)
# Calls that begin within this share of the time limit of each other share one setting of the timer, since that takes
# a tenth as long as a light bot's whole turn. The timer is set for so much longer.
SPELL = 1 / 200


class TimeLimitError(Exception):
    """Raised inside the bot's function, once, when its time is up."""


code_of: dict[tuple[str, bytes], CodeType] = {}  # by file and source


def compiled(file: str) -> CodeType:
    loader = SourceFileLoader("", file)
    key = file, loader.get_data(file)
    if key not in code_of:
        code_of[key] = loader.source_to_code(key[1], file)
    return code_of[key]


def prepare(order: bytes) -> None:
    """Compiles what each game would otherwise compile for itself. It runs nothing of the bot's."""
    observer(2)
    try:
        compiled(os.path.join(os.getcwd(), os.fsdecode(order[HEADER_SIZE:]).partition("\0")[0]))
    except Exception:  # loading it will say why
        return


def load(path: str, serial: str, in_own_folder: bool) -> ModuleType:
    """Runs the file as the original engine does, so that a failure has the same message."""
    sys.path.insert(0, os.path.dirname(os.path.abspath(path)))
    sys.argv[:] = [path]
    if not path.endswith(".py"):
        hint = ValueError(f"{path} is not a .py file; give the path of one")
        raise ImportError("'NoneType' object has no attribute 'loader'") from hint
    name, file = f"bot_module_{serial}", os.path.join(os.getcwd(), path)
    if in_own_folder:
        os.chdir(os.path.dirname(file))
        sys.argv[0] = file
    loader = SourceFileLoader(name, file)
    module = sys.modules[name] = ModuleType(name)
    module.__dict__.update(
        __file__=file, __loader__=loader, __package__="", __spec__=ModuleSpec(name, loader, origin=file)
    )
    exec(compiled(file), vars(module))
    return module


def read_utf16_too() -> None:
    """Notepad and PowerShell can save UTF-16, which Python does not read. A bot's copy is made UTF-8 likewise."""
    read = SourceFileLoader.get_data

    def get_data(loader: SourceFileLoader, path: str) -> bytes:
        source = read(loader, path)
        is_utf16 = source.startswith((b"\xff\xfe", b"\xfe\xff")) and str(path).lower().endswith(".py")
        return source.decode("utf-16").encode() if is_utf16 else source

    SourceFileLoader.get_data = get_data  # type: ignore[assignment,method-assign]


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
        self.path, self.serial, dialect, seconds, clock, folder, policy = os.fsdecode(order[HEADER_SIZE:]).split("\0")
        self.function, self.may_be_policy = "get_action", policy == "policy"
        self.speak(dialect)
        self.seconds = float(seconds)
        self.wall_clock, self.in_own_folder = clock == "wall", folder == "own"
        self.pid = os.getpid()
        self.calling = False  # the bot's function, which has not been interrupted yet
        self.deadline = 0.0  # in processor seconds
        self.traced: set[str] = set()
        if dialect == "arena":
            playfield_engine.offer()

    def speak(self, dialect: str) -> None:
        self.dialect, self.loaded = DIALECTS[dialect](), frame(ANSWER, dialect.encode())

    def find_function(self, module: ModuleType) -> Callable[[Observation], object]:
        """A bot with get_action may call anything of its own policy."""
        if hasattr(module, "get_action"):
            get_action: Callable[[Observation], object] = module.get_action
            return get_action
        if self.may_be_policy and callable(policy := getattr(module, "policy", None)):
            self.function = "policy"
            self.speak("arrays")
            return lambda arrays: policy(*arrays)  # type: ignore[misc]
        other = ", or policy(features, mask)" if self.may_be_policy else ""
        raise ImportError(f"Bot module {self.path} must define a get_action(obs) function{other}")

    def play(self) -> None:
        """Returns when the game has ended."""
        try:
            read_utf16_too()
            choose = self.find_function(load(self.path, self.serial, self.in_own_folder))
        except BaseException as error:
            reason = message_of(error) if isinstance(error, Exception) else f"it exited while loading ({error!r})"
            self.channel.report("load", reason, traceback_of(error))
            self.channel.send(NO_ANSWER)
            self.channel.receive()
            return
        if not self.wall_clock:
            signal.signal(signal.SIGPROF, self.check_time)
            signal.signal(signal.SIGURG, self.time_up)  # from Playfield, which also counts other processes and waiting
        elif hasattr(signal, "SIGALRM"):
            signal.signal(ALARM, self.time_up)
        flush_output()
        self.channel.send(self.loaded)
        self.take_turns(choose)

    def take_turns(self, choose: Callable[[Observation], object]) -> None:
        receive, send, dialect, turn = self.channel.receive, self.channel.send, self.dialect, TURN[0]
        handler = signal.getsignal
        own_handler, spell_ends = handler(ALARM), 0.0
        while True:
            message = receive()
            if message[HEADER_SIZE - 1] != turn:
                return
            observation = dialect.observation(message)
            try:
                try:
                    if monotonic() >= spell_ends:
                        spell_ends = self.start_timer()
                    self.calling = True
                    value = choose(observation)
                finally:
                    self.calling = False
                    if handler(ALARM) is not own_handler and self.wall_clock:  # the bot's must not ring between calls
                        spell_ends = 0.0
                        set_timer(REAL_TIME, 0)
                answer = dialect.answer(value)
            except BaseException as error:
                self.report(error)
                answer = NO_ANSWER
            send(answer)

    def start_timer(self) -> float:
        """Gives the end of the spell that it serves for, by the monotonic clock."""
        spell_ends, seconds = monotonic() + SPELL * self.seconds, (1 + SPELL) * self.seconds
        self.deadline = process_time() + seconds
        set_timer(REAL_TIME if self.wall_clock else PROCESSOR_TIME, seconds)
        return spell_ends

    def check_time(self, number: int, at: FrameType | None) -> None:
        """The processor's timer counts the kernel's ticks, so it may be early."""
        left = self.deadline - process_time()
        if left > 0:
            set_timer(PROCESSOR_TIME, left)
        else:
            self.time_up(number, at)

    def time_up(self, _signal: int, at: FrameType | None) -> None:
        if not self.calling or os.getpid() != self.pid:  # a child that it forked must not write to the channel
            return
        self.calling = False
        reason = f"{self.function} took more than {self.seconds:g} s"
        stack = bots_own("format_stack", at) if self.first("timeout") else ""
        self.channel.report("timeout", reason, stack and "Interrupted at (most recent call last):\n" + stack)
        raise TimeLimitError(reason)

    def report(self, error: BaseException) -> None:
        if isinstance(error, InvalidAnswerError):
            self.channel.report("invalid", str(error))
        elif not isinstance(error, TimeLimitError):  # that was reported as it was raised
            reason = f"{self.function} raised {type(error).__name__}: {message_of(error)[:500]}"
            self.channel.report("exception", reason, traceback_of(error) if self.first("exception") else "")

    def first(self, kind: str) -> bool:
        """A traceback is slow to make, and only the first of a kind is shown."""
        new = kind not in self.traced
        self.traced.add(kind)
        return new
