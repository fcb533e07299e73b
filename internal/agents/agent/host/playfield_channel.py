"""The messages between Playfield and a bot's process.

A message is its whole length (4 bytes, lowest first), a letter, and a body. Fields are split by NUL.
Playfield sends LOAD, any number of TURNs, then END, and waits after each for an ANSWER, which any
number of FAULTs may come before. An empty answer means that there is none.
"""

from __future__ import annotations

import os
import sys
from types import ModuleType

# Path, serial number, dialect, seconds for a move, "wall" or "processor", "own" to start in its folder, and "policy" if
# it may have that in place of get_action. The answer is the dialect that it is to be asked in.
LOAD = b"L"
TURN = b"T"  # an observation, in the dialect
END = b"E"
ANSWER = b"A"
FAULT = b"F"  # kind, traceback, reason

HEADER_SIZE = 5
MAX_BODY = 1 << 20
SHORT, LONG = 255, 1 << 16  # bytes to read at once; Python has a quick way to set aside so few as the first
SHORT_LENGTHS = {length: length.to_bytes(4, "little") for length in range(SHORT + 1)}


def frame(kind: bytes, body: bytes) -> bytes:
    return (HEADER_SIZE + len(body)).to_bytes(4, "little") + kind + body


PYTHONS_PATH = sys.path[:]


def late_import(name: str) -> ModuleType:
    """Imports one of Python's modules when it is first needed, passing over the bot's folder.

    Importing them all at the start would double the time that it takes.
    """
    bots_path, sys.path = sys.path, PYTHONS_PATH
    try:
        return __import__(name)
    finally:
        sys.path = bots_path


YES = frame(ANSWER, b"1")
NO_ANSWER = frame(ANSWER, b"")


class Channel:
    """Takes over standard input and output. The bot then reads nothing, and prints to standard error."""

    def __init__(self) -> None:
        self.incoming, self.outgoing = os.dup(0), os.dup(1)
        self.room = SHORT
        with open(os.devnull, "rb") as nothing:
            os.dup2(nothing.fileno(), 0)
        os.dup2(2, 1)

    def receive(self) -> bytes:
        """Returns a message with its header. Exits if Playfield has gone."""
        message = os.read(self.incoming, self.room)
        if message[:4] == SHORT_LENGTHS.get(len(message)):  # as nearly all of PaintVolley's turns are
            self.room = SHORT
            return message
        self.room = LONG
        while len(message) < HEADER_SIZE or len(message) < int.from_bytes(message[:4], "little"):
            more = os.read(self.incoming, LONG)
            if not more:
                os._exit(0)
            message += more
        return message

    def send(self, message: bytes) -> None:
        while (written := os.write(self.outgoing, message)) < len(message):
            message = message[written:]

    def report(self, kind: str, reason: str, trace: str = "") -> None:
        fields = (kind, trace[-20000:].replace("\0", ""), reason[:100000])
        self.send(frame(FAULT, "\0".join(fields).encode(errors="backslashreplace")))
