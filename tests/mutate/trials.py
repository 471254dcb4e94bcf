"""Chooses the tests, and runs them with and without a mutant."""

import os
import re
import subprocess
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path

from build import BUILD, FOLDER

# A rule must be pinned by a test that says what it is for, so no simulation or recording counts.
TEST_FOLDERS = ("rules", "match", "payments", "journal", "family", "commands")
RECORDED_SUITE = "recorded"

RUNNER = BUILD / "tests/icrc3-tests"
OBJECTS = BUILD / "tests/CMakeFiles/icrc3-tests.dir/audit"
BASELINE_SECONDS = 300
LARGEST_BATCH = 32


@dataclass(frozen=True)
class Baseline:
    test: str
    seconds: float
    mutants: set[int]  # only these change anything that the test does


def all_tests() -> list[tuple[str, str]]:
    listing = subprocess.check_output(
        [RUNNER, "--list"], env=os.environ | {"LC_ALL": "C"}, text=True
    )
    return [
        (suite, name)
        for suite, lines in re.findall(r"^(\w+):.*\n((?:\W.*\n)*)", listing, re.MULTILINE)
        for name in re.findall(r"^\W+(\w+)$", lines, re.MULTILINE)
    ]


def chosen_tests() -> list[str]:
    """Macros make many tests, and a suite may span folders. The object files say which is where."""
    objects = [
        OBJECTS / folder / f"{source.name}.o"
        for folder in TEST_FOLDERS
        for source in Path("tests/audit", folder).glob("*.c")
    ]
    symbols = set(subprocess.check_output(["nm", *objects], text=True).split())
    return [
        f"{suite}/{name}"
        for suite, name in all_tests()
        if f"{suite}_{name}_impl" in symbols and suite != RECORDED_SUITE
    ]


def run_tests(tests: list[str], seconds: int, **variables: str) -> subprocess.CompletedProcess[str]:
    return subprocess.run(
        [RUNNER, "--jobs=1", "--fail-fast", "--filter", f"@({'|'.join(tests)})"],
        env=os.environ | variables | {"ICRC3_MUTANT_SECONDS": str(seconds)},
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        errors="replace",
    )


def baseline_of(test: str, mutant_count: int) -> Baseline:
    with tempfile.NamedTemporaryFile(dir=FOLDER) as notes:
        notes.truncate(mutant_count)
        started = time.monotonic()
        run_tests([test], BASELINE_SECONDS, ICRC3_MUTANT_NOTES=notes.name).check_returncode()
        seconds = time.monotonic() - started
        return Baseline(test, seconds, {mutant for mutant, byte in enumerate(notes.read()) if byte})


def catches(batch: list[Baseline], mutant: int) -> bool:
    # Ample, since a busy machine must not pass for a hang.
    seconds = round(10 + 10 * sum(each.seconds for each in batch))
    tests = [each.test for each in batch]
    return run_tests(tests, seconds, ICRC3_MUTANT=str(mutant)).returncode != 0


def survives(mutant: int, baselines: list[Baseline]) -> bool:
    """Starting Criterion costs about as much as a test, so the tests go in growing batches."""
    waiting = [each for each in baselines if mutant in each.mutants]
    waiting.sort(key=lambda each: each.seconds)
    size = 4
    while waiting:
        if catches(waiting[:size], mutant):
            return False
        waiting, size = waiting[size:], min(2 * size, LARGEST_BATCH)
    return True
