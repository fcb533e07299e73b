"""Stands in for CodeClash's PaintVolley engine.py: hands its arguments to `playfield paintvolley`."""

import os
import shutil
import sys


def main() -> None:
    here = os.path.dirname(os.path.abspath(__file__))
    playfield = os.environ.get("PLAYFIELD") or shutil.which("playfield", path=here) or shutil.which("playfield")
    if not playfield:
        sys.exit("engine.py: put the playfield binary beside this file or on PATH, or name it in PLAYFIELD")

    # As under the original, bots run on this interpreter and can import what lies beside the engine.
    os.environ.setdefault("PLAYFIELD_PYTHON", sys.executable)
    os.environ["PYTHONPATH"] = os.pathsep.join(filter(None, [here, os.environ.get("PYTHONPATH")]))
    os.execvp(playfield, [playfield, "paintvolley", *sys.argv[1:]])


if __name__ == "__main__":
    main()
elif "playfield_engine" in sys.modules:  # a bot has imported this file, and is given the original's constants
    sys.modules["playfield_engine"].Importer().exec_module(sys.modules[__name__])
