"""These tests read what `make dist` wrote, and install packages. Run them with `make test-dist`."""

import os
import subprocess
import venv
from pathlib import Path

import pytest


class Environment:
    """A new virtual environment, which cannot see the checkout."""

    def __init__(self, folder):
        venv.create(folder, with_pip=True)
        self.bin = Path(folder, "Scripts" if os.name == "nt" else "bin")
        self.variables = {k: v for k, v in os.environ.items() if k != "PYTHONPATH"}
        self.variables["PATH"] = f"{self.bin}{os.pathsep}{os.environ['PATH']}"

    def python(self, *arguments, cwd, **variables):
        done = subprocess.run(
            [self.bin / "python", *arguments],
            cwd=cwd,
            env=self.variables | variables,
            capture_output=True,
            encoding="utf-8",
        )
        assert done.returncode == 0, done.stdout + done.stderr
        return done.stdout


@pytest.fixture(scope="module")
def environment(tmp_path_factory):
    return Environment(tmp_path_factory.mktemp("environment"))
