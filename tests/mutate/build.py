"""Builds a copy of the project that has a switch around each condition."""

import os
import subprocess
from pathlib import Path

from conditions import Condition

FOLDER = Path("build-mutate").absolute()
COPY = FOLDER / "source"
BUILD = FOLDER / "build"
CORES = os.cpu_count() or 1


def with_switches(path: Path, conditions: list[Condition]) -> bytes:
    """A mutant's number is its place in `conditions`."""
    insertions = []
    for number, condition in enumerate(conditions):
        if condition.path == path:
            call = b"mutant_switch(%d, %d, (" % (number, condition.forced)
            insertions += [(condition.start, -condition.end, call), (condition.end, 0, b"))")]
    # From the back, so that offsets hold. Of two that start together, the longer ends up outside.
    text = path.read_bytes()
    for offset, _, insertion in sorted(insertions, reverse=True):
        text = text[:offset] + insertion + text[offset:]
    return text


def project_files() -> list[Path]:
    command = ["git", "ls-files", "-z", "--cached", "--others", "--exclude-standard"]
    names = subprocess.check_output(command, text=True).split("\0")
    return [path for path in map(Path, names) if path.is_file()]


def update_copy(contents: dict[Path, bytes]) -> None:
    """Leaves exactly these files. One that is right already keeps its date, and is not rebuilt."""
    for path in list(COPY.rglob("*")):
        if path.is_file() and path not in contents:
            path.unlink()
    for path, content in contents.items():
        if not path.is_file() or path.read_bytes() != content:
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(content)


def cmake(*arguments: str | Path) -> None:
    subprocess.run(["cmake", *arguments], stdout=subprocess.PIPE, text=True, check=True)


def build_mutants(conditions: list[Condition]) -> None:
    contents = {COPY / path: with_switches(path, conditions) for path in project_files()}
    # Every folder under audit/ is compiled into the library.
    contents[COPY / "audit/mutate/switch.c"] = contents[COPY / "tests/mutate/switch.c"]
    update_copy(contents)
    flags = f'-DCMAKE_C_FLAGS=-include "{COPY}/tests/mutate/switch.h"'
    cmake("-S", COPY, "-B", BUILD, flags)
    cmake("--build", BUILD, "--parallel", str(CORES), "--target", "icrc3-tests")
