"""Make the student and instructor editions from the built site, and put the downloads on it.

Usage: make dist
"""

import re
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path
from typing import Any
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

import nbformat
from bookdist import DOWNLOADS, PAGES_NEED
from bookdist.notebooks import for_instructors, for_students
from bs4 import BeautifulSoup
from nbformat.v4 import new_markdown_cell, new_notebook

from tools.refresh import KERNEL

ROOT = Path(__file__).parent.parent
SITE, DIST = ROOT / "_build" / "html", ROOT / "dist"
README = """\
# Exchangeable Random Partitions: {edition} edition

The notebooks of a book on Jim Pitman's "Exchangeable and partially exchangeable random partitions"
(1995), with the package that they use.

With Python 3.11, 3.12 or 3.13, in this folder:

    python -m venv .venv
    source .venv/bin/activate
    python -m pip install -r requirements.txt
    jupyter lab chapters/index.ipynb

On Windows the second line is `.venv\\Scripts\\activate`. The package, `partbook`, is not on PyPI:
it is the wheel in this folder, and the third line installs it.

{exercises}

The code that draws a figure is folded; click it to read it. Run a page to use its explorers.
"""
EDITIONS: dict[str, tuple[Callable[[Any], Any], str]] = {
    "student": (
        for_students,
        "A page runs up to its exercises. Each code exercise has a stub for you to fill in, and"
        " then\na self-check that fails until you have.",
    ),
    "instructor": (
        for_instructors,
        "Each exercise is followed by its solution, folded. `chapters/teaching.ipynb` suggests"
        " courses.",
    ),
}


def generated_page(html: str) -> Any:
    """Return as a notebook a page that Sphinx fills in: the map, or the API reference."""
    article = BeautifulSoup(html, "html.parser").select("article.bd-article")[0]
    # The map's graph needs the site's styles. Its tables say the same.
    for guide in article.select("p:has(+ svg.paper-map)"):
        guide.string = "The picture is on the book's site."
    for node in article.select("svg.paper-map, .headerlink"):
        node.decompose()
    for maths in article.select("span.math"):
        maths.replace_with(f"${maths.text[2:-2]}$")
    for maths in article.select("div.math"):
        maths.replace_with(f"$${maths.text.strip()[2:-2]}$$")
    for link in article.select("a.internal"):
        link["href"] = str(link["href"]).replace(".html", ".ipynb")
    # In Markdown, a blank line would end the HTML.
    source = re.sub(r"\n(?=\s*\n)", "&#10;", f"<div>{article.decode_contents().strip()}</div>")
    cell = new_markdown_cell(source, id="generated")
    return new_notebook(cells=[cell], metadata={"kernelspec": KERNEL})


def site_pages(site: Path) -> dict[str, Any]:
    """Return every page of a built site as a notebook, by its name in an edition."""
    pages = {}
    for path in sorted((site / "_sources" / "chapters").iterdir()):
        if path.suffix == ".ipynb":
            page = nbformat.read(path, as_version=4)
        else:
            page = generated_page((site / f"chapters/{path.stem}.html").read_text(encoding="utf-8"))
        for cell in page.cells:
            if cell.cell_type == "markdown":
                cell.source = re.sub(r"(\]\([\w-]+)\.md\b", r"\1.ipynb", cell.source)
        pages[f"chapters/{path.stem}.ipynb"] = page
    return pages


def requirements(pins: str, wheel: str) -> str:
    """Return what running the pages takes, at the versions that built the book."""
    wanted = {*PAGES_NEED, "ipykernel", "jupyterlab"}
    lines = [line for line in pins.splitlines() if line.partition("==")[0] in wanted]
    return "\n".join(["--constraint constraints.txt", *lines, f"./{wheel}", ""])


def write_edition(edition: str, pages: dict[str, Any], wheel: Path, folder: Path) -> None:
    """Write one zip, with all its files in a folder of the same name."""
    prepare, exercises = EDITIONS[edition]
    pins = (ROOT / "requirements.txt").read_text(encoding="utf-8")
    files: dict[str, str | bytes] = {
        **{name: nbformat.writes(prepare(page)) for name, page in pages.items()},
        "README.md": README.format(edition=edition, exercises=exercises),
        "LICENSE": (ROOT / "LICENSE").read_bytes(),
        "requirements.txt": requirements(pins, wheel.name),
        "constraints.txt": pins,
        wheel.name: wheel.read_bytes(),
    }
    with ZipFile(folder / f"partbook-{edition}.zip", "w") as archive:
        for name, content in files.items():
            # A fixed date, and a mode that lets a class read a shared copy.
            entry = ZipInfo(f"partbook-{edition}/{name}")
            entry.external_attr = 0o100644 << 16
            archive.writestr(entry, content, ZIP_DEFLATED)


def main() -> None:
    pages = site_pages(SITE)
    with tempfile.TemporaryDirectory() as folder:
        subprocess.run([sys.executable, "-m", "build", "--wheel", "-o", folder, ROOT], check=True)
        (wheel,) = Path(folder).glob("*.whl")
        for edition in EDITIONS:
            write_edition(edition, pages, wheel, DIST)
    (SITE / "downloads").mkdir(exist_ok=True)
    for name in DOWNLOADS:
        print(f"Wrote {DIST / name} and {shutil.copy(DIST / name, SITE / 'downloads')}")


if __name__ == "__main__":
    main()
