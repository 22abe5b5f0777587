"""Run the code of a page in this process, for its assertions alone."""

import contextlib
import io
import sys
from pathlib import Path
from typing import Any
from unittest import mock

import matplotlib
import matplotlib.pyplot as plt
import nbformat
import numpy as np

CHAPTERS = Path(__file__).parent.parent / "chapters"


def pages(names: list[str]) -> list[Path]:
    """Return the named pages, or all of them."""
    return [*map(Path, names)] or sorted(CHAPTERS.glob("*.ipynb"))


def run_page(path: Path, shift: int = 0) -> None:
    """Run every code cell and discard the output. A non-zero shift changes every integer seed."""
    default_rng = np.random.default_rng

    def reseeded(seed: Any = None) -> np.random.Generator:
        return default_rng([seed, shift] if shift and isinstance(seed, int) else seed)

    matplotlib.use("Agg")
    names = {"__name__": "__main__"}
    with (
        mock.patch.object(np.random, "default_rng", reseeded),
        mock.patch.object(plt, "show", lambda: plt.close("all")),
        contextlib.redirect_stdout(io.StringIO()),
    ):
        for number, cell in enumerate(nbformat.read(path, as_version=4).cells, start=1):
            if cell.cell_type == "code":
                exec(compile(cell.source, f"{path.name}, cell {number}", "exec"), names)


if __name__ == "__main__":
    for page in pages(sys.argv[1:]):
        run_page(page)
