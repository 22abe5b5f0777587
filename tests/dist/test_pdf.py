"""The PDF has the whole book in it, and real faults in real LaTeX are caught."""

import shutil
from pathlib import Path

import pytest
from bookext.labels import anchor
from bookext.pages import Book

from tools import pdf

ROOT = Path(__file__).parents[2]
BOOK = Book(ROOT.glob("chapters/*.ipynb"))


@pytest.fixture(scope="module")
def source():
    return (ROOT / pdf.LATEX / "partbook.tex").read_text(encoding="utf-8")


def test_every_result_solution_and_figure_is_typeset(source):
    typeset = (ROOT / pdf.LATEX / "partbook.aux").read_text(encoding="utf-8")
    for result in BOOK.results:
        label = f"chapters/{result.page.path.stem}:{anchor(result.label)}"
        assert rf"\newlabel{{{label}}}" in typeset
        assert (rf"\newlabel{{{label}-solution}}" in typeset) == result.label.startswith("Exercise")
    figures = sum("caption" in cell.metadata for page in BOOK.pages for cell in page.cells)
    assert source.count(r"\caption{") == figures
    assert source.count(r"\sphinxincludegraphics") == figures + 1  # with the title page's
    assert r"\numberline {1" not in (ROOT / pdf.LATEX / "partbook.toc").read_text(encoding="utf-8")


def faults_of(body, source, folder):
    """Typeset `body` after the book's own preamble."""
    shutil.copytree(ROOT / pdf.LATEX, folder / "latex", ignore=shutil.ignore_patterns("partbook.*"))
    path = folder / "latex" / "sample.tex"
    preamble = source.partition(r"\begin{document}")[0]
    path.write_text(f"{preamble}\\begin{{document}}\n{body}\n\\end{{document}}", encoding="utf-8")
    return "\n".join(pdf.typeset(path))


def test_each_kind_of_fault_is_reported(source, tmp_path):
    body = [
        r"\hyperref[nowhere]{dead link} 漢",
        rf"\begin{{equation*}}\begin{{split}}{'x+' * 60}y\end{{split}}\end{{equation*}}",
        rf"\begin{{tabulary}}{{\linewidth}}{{ll}}{'wide ' * 40}& table\end{{tabulary}}",
    ]
    found = faults_of("\n\n".join(body) + "\n", source, tmp_path)
    assert "`nowhere' on page 1 undefined" in found
    assert "Missing character: There is no 漢" in found
    assert found.count("Overfull") >= 2 and "x+x+y" in found and "& table" in found


def test_an_error_is_reported_alone(source, tmp_path):
    found = faults_of(r"\hyperref[nowhere]{a} \nosuchmacro", source, tmp_path)
    assert found.startswith("! Undefined control sequence") and "Warning" not in found
