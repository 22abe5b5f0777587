"""Turn a page into a notebook that stands on its own, with or without its solutions."""

from copy import deepcopy
from typing import Any

from nbformat import NotebookNode
from nbformat.v4 import new_code_cell, new_markdown_cell

from bookdist import PAGES_NEED

INSTALL = "install"  # the tag of the cells that say how to get the package
FIGURE_WIDTH = 760


def tags(cell: Any) -> set[str]:
    return set(cell.metadata.get("tags", []))


def illustrated(page: Any, executed: Any, number: str | None) -> Any:
    """The stored page with the output of a run, and each caption in a cell below its figure."""
    cells, count = [], 0
    for cell, run in zip(deepcopy(page.cells), executed.cells, strict=True):
        cells.append(cell)
        if "caption" not in cell.metadata:
            continue
        cell.outputs = deepcopy(run.outputs)
        for output in cell.outputs:
            if "image/png" in output.get("data", {}):
                # Jupyter strips the script from an explorer that it has not run, so show the still.
                output.data.pop("text/html", None)
                output.metadata = {"image/png": {"alt": cell.metadata.alt, "width": FIGURE_WIDTH}}
        count += 1
        caption = (f"**Figure {number}.{count}.** " if number else "") + cell.metadata.caption
        if "explorer" in tags(cell):
            caption += " *Run the cell above to get the controls.*"
        metadata = {"tags": sorted(tags(cell) & {"solution"})}
        cells.append(new_markdown_cell(caption, id=f"caption-{count}", metadata=metadata))
    return NotebookNode(page, cells=cells)


def requirement(repository: str) -> str:
    """The package as pip can fetch it. It is not on PyPI, so its bare name would not do."""
    return f"git+{repository}.git"


def with_instructions(page: Any, repository: str, editions: bool) -> Any:
    """Say below the title how to get the package; with a repository, also install it."""
    if all(cell.cell_type != "code" for cell in page.cells):
        return page
    needs = " ".join(PAGES_NEED)
    if repository:
        how = f"The next cell installs it from [the book's repository]({repository})."
    else:
        how = f"In a copy of the book's repository, run `python -m pip install . {needs}`."
    if editions:
        how += (
            " Or take the student edition from the download menu of the book's site: it has the"
            " package, and the other pages that this one links to."
        )
    note = (
        f"*To run this page* you need the book's package, `partbook`, which is not on PyPI. {how}"
    )
    added = [new_markdown_cell(note, id="install-note", metadata={"tags": [INSTALL]})]
    if repository:
        command = f"%pip install --quiet {requirement(repository)} {needs}"
        added.append(new_code_cell(command, id="install", metadata={"tags": [INSTALL]}))
    return NotebookNode(page, cells=[page.cells[0], *added, *page.cells[1:]])


def for_instructors(page: Any) -> Any:
    """The page without the instructions that a lone notebook needs."""
    return NotebookNode(page, cells=[cell for cell in page.cells if INSTALL not in tags(cell)])


def for_students(page: Any) -> Any:
    """The page with a stub or an empty cell in place of each solution."""
    cells: list[Any] = []
    in_exercises = False
    for cell in for_instructors(page).cells:
        in_exercises |= "exercise" in tags(cell)
        # New cells are made from the source alone, so that no output or metadata comes along.
        if "stub" in cell.metadata:
            stub = cell.metadata.stub.rstrip()
            cells.append(new_code_cell(stub, id=cell.id, metadata={"tags": ["stub"]}))
        elif "self-check" in tags(cell):
            source = f"# Self-check: this fails until the exercise is solved.\n{cell.source}"
            cells.append(new_code_cell(source, id=cell.id, metadata={"tags": ["self-check"]}))
        elif "solution" in tags(cell):
            if "exercise" in tags(cells[-1]):
                cells.append(new_markdown_cell("*Your answer.*", id=cell.id))
        # A guard among the exercises asserts what a solution says.
        elif not (in_exercises and "guard" in tags(cell)):
            cells.append(cell)
    return NotebookNode(page, cells=cells)
