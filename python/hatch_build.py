"""Builds the playfield program into the wheel, and puts its source into the sdist."""

import os
import shutil
import subprocess
import tempfile
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface

# What the program is built from. An sdist holds these under go/.
SOURCES = ["LICENSE", "go.mod", "go.sum", "cmd", "game", "games", "internal"]

# By GOOS and GOARCH. The program is static, so one Linux wheel serves any C library.
PLATFORMS = {
    ("linux", "amd64"): "manylinux_2_17_x86_64.musllinux_1_1_x86_64",
    ("linux", "arm64"): "manylinux_2_17_aarch64.musllinux_1_1_aarch64",
    ("darwin", "amd64"): "macosx_12_0_x86_64",
    ("darwin", "arm64"): "macosx_12_0_arm64",
}


class GoBuild(BuildHookInterface):  # type: ignore[type-arg]  # generic only in some releases of hatchling
    scratch: tempfile.TemporaryDirectory[str] | None = None

    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        module = find_module(Path(self.root))
        if self.target_name == "sdist":
            build_data["force_include"].update(
                {str(path): f"go/{path.relative_to(module)}" for path in sources(module)}
            )
            return
        system, machine = go(module, "env", "GOOS", "GOARCH").split()
        if (system, machine) not in PLATFORMS:
            known = ", ".join("/".join(platform) for platform in PLATFORMS)
            raise RuntimeError(f"playfield's Python package builds for {known}, not {system}/{machine}")
        self.scratch = tempfile.TemporaryDirectory()
        program = os.path.join(self.scratch.name, "playfield")
        go(module, "build", "-ldflags=-s -w", "-o", program, "./cmd/playfield")
        build_data["shared_scripts"][program] = "playfield"
        build_data["extra_metadata"][str(module / "LICENSE")] = "LICENSE"
        build_data.update(pure_python=False, tag=f"py3-none-{PLATFORMS[system, machine]}")

    def finalize(self, version: str, build_data: dict[str, Any], artifact_path: str) -> None:
        if self.scratch:
            self.scratch.cleanup()


def find_module(root: Path) -> Path:
    for folder in (root / "go", root.parent):
        if (folder / "cmd" / "playfield").is_dir():
            return folder
    raise RuntimeError(f"{root} is not inside a clone of Playfield, whose Go source the package is built from")


def sources(module: Path) -> list[Path]:
    paths = [path for name in SOURCES for path in (module / name, *(module / name).rglob("*")) if path.is_file()]
    unwanted = {"testdata", "node_modules", "__pycache__"}
    return [p for p in paths if unwanted.isdisjoint(p.relative_to(module).parts) and not p.name.endswith("_test.go")]


def go(module: Path, *arguments: str) -> str:
    if shutil.which("go") is None:
        raise RuntimeError("building playfield needs Go 1.26 or later on PATH (https://go.dev/dl); a wheel needs none")
    settings = {**os.environ, "CGO_ENABLED": "0", "GOWORK": "off"}
    return subprocess.run(
        ["go", *arguments], cwd=module, env=settings, check=True, stdout=subprocess.PIPE, text=True
    ).stdout
