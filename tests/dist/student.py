"""Work through a student's notebook in a kernel. This runs in the edition's own environment.

Usage: python student.py STUDENT_NOTEBOOK INSTRUCTOR_NOTEBOOK
"""

import sys

import nbformat
from nbclient import NotebookClient
from nbformat.v4 import new_code_cell


def main(paths):
    page, key = (nbformat.read(path, as_version=4) for path in paths)
    solutions = {cell.id: cell.source for cell in key.cells if "stub" in cell.metadata}
    client = NotebookClient(page, allow_errors=True)

    def errors(*sources):
        """Run code in the kernel, and return what it raised."""
        raised = []
        for source in sources:
            page.cells.append(new_code_cell(source))
            cell = client.execute_cell(page.cells[-1], len(page.cells) - 1)
            raised += [f"{o.ename}: {o.evalue}\n{source}" for o in cell.outputs if "ename" in o]
        return raised

    with client.setup_kernel():
        stubs, checked = [], 0
        for cell in [cell for cell in page.cells if cell.cell_type == "code"]:
            tags = cell.metadata.get("tags", [])
            if "self-check" not in tags:
                raised = errors(cell.source)
                assert not raised, raised[0]
                stubs += [cell] if "stub" in tags else []
                continue
            raised = errors(cell.source)
            assert raised, f"This passes on its stub:\n{cell.source}"
            assert raised[0].startswith(("NotImplementedError", "AssertionError")), raised[0]
            raised = errors(*(solutions[stub.id] for stub in stubs), cell.source)
            assert not raised, f"This fails on its solution alone: {raised[0]}"
            # The next exercise must not need this one to have been solved.
            errors(*(stub.source for stub in stubs))
            stubs, checked = [], checked + 1
    print(checked)


if __name__ == "__main__":
    main(sys.argv[1:])
