"""Disables each condition in some C files in turn, and lists those that no test notices.

Run it through `./dev mutate [FILE]...`. It exits with 1 if a mutant survives, and 2 on an error.
"""

import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import NoReturn

from build import CORES, build_mutants, project_files
from conditions import conditions_in
from trials import baseline_of, chosen_tests, survives

RULES = "audit/rules"


def say(message: str) -> None:
    print(f"mutate: {message}", file=sys.stderr)


def fail(message: str) -> NoReturn:
    say(message)
    sys.exit(2)


def files_named(name: str) -> list[Path]:
    named = Path(os.path.relpath(Path(name).resolve()))
    files = [
        path
        for path in project_files()
        if named in (path, path.parent) and path.suffix in (".c", ".h")
    ]
    return files or fail(f"{name} is not a C file of the project, nor a folder of them")


def mutate(names: list[str]) -> int:
    files = sorted({path for name in names for path in files_named(name)})
    conditions = [condition for path in files for condition in conditions_in(path)]
    if not conditions:
        fail("those files have no conditions")
    count = len(conditions)
    say(f"building {count} mutants in build-mutate/")
    build_mutants(conditions)
    tests = chosen_tests()
    survivors = 0
    with ThreadPoolExecutor(CORES) as pool:
        say(f"running {len(tests)} tests without a mutant")
        baselines = list(pool.map(lambda test: baseline_of(test, count), tests))
        say("trying each mutant")
        outcomes = pool.map(lambda mutant: survives(mutant, baselines), range(count))
        for condition, survived in zip(conditions, outcomes):
            if survived:
                print(condition.describe(), flush=True)
                survivors += 1
    say(f"{survivors} of {count} mutants survived")
    return 1 if survivors else 0


if __name__ == "__main__":
    try:
        sys.exit(mutate(sys.argv[1:] or [RULES]))
    except subprocess.CalledProcessError as error:
        output = error.stdout if isinstance(error.stdout, str) else ""
        fail(f"this failed: {' '.join(map(str, error.cmd))}\n{output[-4000:]}")
