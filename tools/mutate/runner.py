"""Run the pages or the tests on a copy of the project that has a fault in it."""

import os
import shutil
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path

from coverage import CoverageData

from tools.mutate.mutants import Mutant

PAGES = ["-m", "tools.run_page"]
TESTS = ["-m", "pytest", "-x", "-q", "-p", "no:cacheprovider"]
STORED = [*TESTS, "--nbval"]
_COPIED = ["partbook", "chapters", "tests", "tools", "conftest.py", "pyproject.toml"]
_ENVIRONMENT = os.environ | {"OPENBLAS_NUM_THREADS": "1"}
# A fault can ask for any amount of memory.
_LIMITED = ["sh", "-c", 'ulimit -v 6000000; exec "$@"', "sh", sys.executable]


@dataclass(frozen=True)
class Job:
    """A page or a file of tests, with what it did on the sound package."""

    path: str
    seconds: float
    lines: dict[Path, set[int]]


def survey(command: list[str], path: Path) -> Job:
    """Run a job on the sound package, where it must pass, and record the lines that it reaches."""
    with tempfile.TemporaryDirectory() as folder:
        record = f"{folder}/lines"
        traced = ["-m", "coverage", "run", f"--data-file={record}", "--source=partbook", *command]
        start = time.perf_counter()
        run = subprocess.run(
            [*_LIMITED, *traced, path], env=_ENVIRONMENT, capture_output=True, text=True
        )
        if run.returncode:
            sys.exit(f"{path} fails with no fault planted:\n{run.stdout}{run.stderr}")
        data = CoverageData(record)
        data.read()
        lines = {
            Path(f).relative_to(Path.cwd()): set(data.lines(f) or ()) for f in data.measured_files()
        }
    return Job(str(path), time.perf_counter() - start, lines)


def catches(command: list[str], jobs: list[Job], mutant: Mutant) -> bool:
    """Tell whether a job that reaches the fault fails, or hangs. The quickest go first."""
    reaching = [job for job in jobs if job.lines.get(mutant.path, set()).intersection(mutant.lines)]
    if not reaching:
        return False
    paths = [job.path for job in sorted(reaching, key=lambda job: job.seconds)]
    with tempfile.TemporaryDirectory() as folder:
        for name in _COPIED:
            (shutil.copytree if Path(name).is_dir() else shutil.copy)(name, Path(folder, name))
        Path(folder, mutant.path).write_text(mutant.source, encoding="utf-8")
        try:
            run = subprocess.run(
                [*_LIMITED, *command, *paths],
                cwd=folder,
                env=_ENVIRONMENT,
                capture_output=True,
                timeout=30 + 1.5 * sum(job.seconds for job in reaching),
            )
        except subprocess.TimeoutExpired:
            return True
    return run.returncode != 0
