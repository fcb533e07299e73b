"""The Go process: finding it, talking to it, and ending it. internal/serve/python describes the requests."""

import contextlib
import importlib.metadata
import json
import mmap
import os
import signal
import subprocess
import sys
import tempfile
import weakref
from pathlib import Path
from typing import IO, Any, Literal

import numpy as np

PROTOCOL = 1


class EngineError(RuntimeError):
    """The playfield process behind an environment could not start, has died, or was closed."""


def find_program() -> str:
    """The path of the playfield program that came with this package, or PLAYFIELD_PROGRAM if that is set."""
    if chosen := os.environ.get("PLAYFIELD_PROGRAM"):
        return chosen
    places = []
    with contextlib.suppress(importlib.metadata.PackageNotFoundError):
        places = [
            Path(file.locate()) for file in importlib.metadata.files("playfield") or [] if file.name == "playfield"
        ]
    places.append(Path(__file__).parent.parent / "bin" / "playfield")  # pip install --target
    for place in places:
        if place.is_file():
            return str(place.resolve())
    raise EngineError(
        "the playfield program is missing: install the package again, or set PLAYFIELD_PROGRAM to its path"
    )


class Process:
    """A `playfield batch` process and any memory that it shares. The verb says what it is for."""

    def __init__(self, verb: Literal["open", "read", "texts"], config: dict[str, Any]) -> None:
        program = find_program()
        self._owner, self._tag = os.getpid(), 0
        self._fault: str | None = None
        self._unanswered = False
        self._stderr = _nameless_file()  # a pipe could fill, and stop the process
        with _nameless_file() as file:
            try:
                # In a session of its own, so that Ctrl-C interrupts Python and spares the games.
                self._child = subprocess.Popen(
                    [program, "batch", "--memory", str(file.fileno())],
                    stdin=subprocess.PIPE,
                    stdout=subprocess.PIPE,
                    stderr=self._stderr,
                    pass_fds=[file.fileno()],
                    start_new_session=True,
                )
            except OSError as error:
                self._stderr.close()
                raise EngineError(f"cannot start {program}: {error.strerror}") from error
            self._end = weakref.finalize(self, _end, self._child, self._stderr, self._owner)
            try:
                if layout := self.ask(verb, {"protocol": PROTOCOL, **config}):
                    self.arrays: dict[str, dict[str, Any]] = layout["arrays"]
                    self.memory = mmap.mmap(file.fileno(), layout["size"])
            except BaseException:
                self.close()
                raise

    @property
    def pid(self) -> int:
        return self._child.pid

    @property
    def usable(self) -> bool:
        return not self._fault and os.getpid() == self._owner and self._child.poll() is None

    def check(self) -> None:
        """Raises unless the process can be asked. Call it before writing to the shared memory."""
        if self._fault:
            raise EngineError(self._fault)
        if os.getpid() != self._owner:
            raise EngineError("this environment belongs to the parent process; make a new one inside the worker")

    def ask(self, verb: str, argument: str | dict[str, Any]) -> Any:
        self.check()
        return self.ask_checked(f"{verb} {argument if isinstance(argument, str) else as_json(argument)}")

    def ask_checked(self, request: str) -> Any:
        """For a caller that has just called check."""
        if self._unanswered:
            # The last request was interrupted. Its line is ended and its reply read, or two long ones would fill both
            # pipes. No request has this verb, and any reply will do.
            self._exchange("catch-up", before="\n")
        reply = self._exchange(request)
        if reply == b"ok \n":
            return None
        kind, _, result = reply.partition(b" ")
        if kind == b"ok":
            return json.loads(result)
        raise (OSError if kind == b"file" else ValueError)(json.loads(result))

    def _exchange(self, request: str, before: str = "") -> bytes:
        """Gives the reply, less its tag."""
        requests, replies = self._child.stdin, self._child.stdout
        assert requests and replies
        self._tag += 1
        self._unanswered = True
        try:
            requests.write(f"{before}{self._tag} {request}\n".encode())
            requests.flush()
        except BrokenPipeError:
            raise self._died() from None
        tag = b"%d " % self._tag
        for line in replies:  # any with another tag answers a request that was interrupted
            if line.startswith(tag) and line.endswith(b"\n"):
                self._unanswered = False
                return line[len(tag) :]
        raise self._died()

    def _died(self) -> EngineError:
        self._stderr.seek(0)
        last_words = self._stderr.read(2000).decode(errors="replace").strip()
        self._end()
        status = self._child.returncode
        cause = f"was ended by a signal ({signal.strsignal(-status)})" if status < 0 else f"exited with status {status}"
        self._fault = f"the playfield process {cause}" + (f": {last_words}" if last_words else "")
        return EngineError(self._fault)

    def close(self) -> None:
        self._fault = "the environment is closed"
        self._end()
        # Not memory.close(): it is unmapped when the last array that looks into it has gone.
        self.__dict__.pop("memory", None)


def _nameless_file() -> IO[bytes]:
    """Having no name, it vanishes with the two processes however they end."""
    if sys.platform == "linux" and hasattr(os, "memfd_create"):
        with contextlib.suppress(OSError):  # a bot's jail refuses it
            return open(os.memfd_create("playfield"), "r+b")
    return tempfile.TemporaryFile()


def _end(child: "subprocess.Popen[bytes]", stderr: IO[bytes], owner: int) -> None:
    if os.getpid() == owner:  # a forked copy leaves its parent's process alone
        child.kill()  # it holds nothing worth saving
        child.wait()
    for pipe in (child.stdin, child.stdout, stderr):
        if pipe:
            with contextlib.suppress(BrokenPipeError):
                pipe.close()


def as_json(value: object) -> str:
    return json.dumps(value, default=_plain, allow_nan=False)


def _plain(value: object) -> object:
    if isinstance(value, np.generic | np.ndarray):
        return value.tolist()
    raise TypeError(f"an option must be a JSON value, not {type(value).__name__}")
