"""The editions, the single-page download and the PDF's guards, without building the book."""

import ast
import json
import re
import sys
from pathlib import Path
from zipfile import ZipFile

import nbformat
import pytest
from bookdist import PAGES_NEED
from bookdist.notebooks import for_instructors, for_students, illustrated, tags, with_instructions
from bookdist.site import repository_address
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook, new_output
from sphinx.errors import ConfigError

from tools import editions, pdf

ROOT = Path(__file__).parents[1]
ADDRESS = "https://github.com/OWNER/NAME"
PAGES = {path.stem: nbformat.read(path, 4) for path in sorted(ROOT.glob("chapters/*.ipynb"))}


def page_with_secrets():
    shown = [new_output("stream", text="SECRET output")]
    figure = {"caption": "SECRET caption", "alt": "SECRET alt"}
    return new_notebook(
        cells=[
            new_markdown_cell("# 1.1 Title\n\nSee [the map](map.md)."),
            new_code_cell("draw()", metadata={"tags": ["explorer"], "caption": "A", "alt": "B"}),
            new_markdown_cell("**Exercise 1.1.1.** Pencil.", metadata={"tags": ["exercise"]}),
            new_markdown_cell("SECRET words", metadata={"tags": ["solution"]}),
            new_code_cell("SECRET", metadata={"tags": ["solution", "plot"], **figure}),
            new_code_cell("assert SECRET", metadata={"tags": ["guard"]}),
            new_markdown_cell("**Exercise 1.1.2.** Code.", metadata={"tags": ["exercise"]}),
            new_code_cell(
                "f = SECRET",
                metadata={"tags": ["solution"], "stub": "f = None\n", "note": "SECRET"},
                outputs=shown,
            ),
            new_code_cell("assert f", metadata={"tags": ["self-check"]}, outputs=shown),
        ]
    )


@pytest.fixture
def page():
    stored = page_with_secrets()
    executed = page_with_secrets()
    for cell in executed.cells:
        if "caption" in cell.metadata:
            cell.outputs = [new_output("display_data", {"image/png": "AAAA", "text/html": "<b>"})]
    return illustrated(stored, executed, "1.1")


def test_a_figure_is_shown_with_its_caption_and_alt_text(page):
    (output,) = page.cells[1].outputs
    assert output.data == {"image/png": "AAAA"}
    assert output.metadata["image/png"]["alt"] == "B"
    assert page.cells[2].source.startswith("**Figure 1.1.1.** A")


def test_no_trace_of_a_solution_reaches_the_student(page):
    assert nbformat.writes(for_instructors(page)).count("SECRET") == 11
    student = for_students(page)
    assert "SECRET" not in nbformat.writes(student)
    stub, check = student.cells[-2:]
    assert stub.source == "f = None"
    assert check.source.endswith("\nassert f")


@pytest.mark.parametrize("name", PAGES)
def test_each_real_page_loses_its_solutions_and_keeps_its_exercises(name):
    def tagged(page, tag):
        return [cell.source for cell in page.cells if tag in tags(cell)]

    page, student = PAGES[name], for_students(PAGES[name])
    nbformat.validate(student)
    written = nbformat.writes(student)
    assert "**Solution" not in "".join(c.source for c in student.cells if tags(c))
    assert not set(tagged(page, "solution")) & {cell.source for cell in student.cells}
    assert not re.search(r'^ *("solution"|"stub": )', written, re.MULTILINE)
    assert tagged(student, "exercise") == tagged(page, "exercise")
    assert len(tagged(student, "stub")) == sum("stub" in cell.metadata for cell in page.cells)
    assert len(tagged(student, "self-check")) == len(tagged(page, "self-check"))


def test_the_requirements_cover_what_the_pages_import():
    imported = set()
    for cell in (c for page in PAGES.values() for c in page.cells if c.cell_type == "code"):
        for node in ast.walk(ast.parse(cell.source)):
            if isinstance(node, ast.Import):
                imported |= {alias.name for alias in node.names}
            elif isinstance(node, ast.ImportFrom):
                imported.add(node.module)
    packages = {name.split(".")[0] for name in imported} - sys.stdlib_module_names
    assert {name.replace("_", "-") for name in packages} == {"partbook", *PAGES_NEED}


def test_a_lone_page_says_how_to_get_the_package(page):
    lone = with_instructions(page, "", editions=False)
    assert "python -m pip install . " in lone.cells[1].source
    assert not re.search("http|%pip|student edition", nbformat.writes(lone))
    assert "student edition" in with_instructions(page, "", editions=True).cells[1].source
    assert for_instructors(lone) == page


def test_with_an_address_a_lone_page_installs_the_package(page):
    lone = with_instructions(page, ADDRESS, editions=False)
    first = next(cell for cell in lone.cells if cell.cell_type == "code")
    assert first.source.split() == ["%pip", "install", "--quiet", f"git+{ADDRESS}.git", *PAGES_NEED]
    assert for_instructors(lone) == page


@pytest.mark.parametrize("given", [ADDRESS, f"{ADDRESS}/", f"{ADDRESS}.git"])
def test_an_address_is_tidied(given):
    assert repository_address(given) == ADDRESS


@pytest.mark.parametrize("given", ["OWNER/NAME", "/", f"{ADDRESS}/tree/main", f"{ADDRESS} x"])
def test_a_bad_address_is_refused(given):
    with pytest.raises(ConfigError, match=f"must have the form .*, not '{given}'"):
        repository_address(given)


def test_an_edition_holds_pages_that_link_up_and_all_that_it_takes_to_run_them(page, tmp_path):
    sources = tmp_path / "_sources" / "chapters"
    sources.mkdir(parents=True)
    nbformat.write(with_instructions(page, ADDRESS, editions=True), sources / "first.ipynb")
    (sources / "map.md").write_text("```{paper-table}\n```")
    (tmp_path / "chapters").mkdir()
    (tmp_path / "chapters" / "map.html").write_text(
        '<nav>Menu</nav><article class="bd-article"><a class="internal" href="first.html#eq-1">'
        '<span class="math">\\(x\\)</span></a><pre>a\n\nb</pre></article>'
    )
    wheel = tmp_path / "partbook-1-py3-none-any.whl"
    wheel.write_bytes(b"wheel")
    editions.write_edition("student", editions.site_pages(tmp_path), wheel, tmp_path)

    with ZipFile(tmp_path / "partbook-student.zip") as archive:
        files = {n.removeprefix("partbook-student/"): archive.read(n) for n in archive.namelist()}
    assert files[wheel.name] == b"wheel"
    assert b"pip install -r requirements.txt" in files["README.md"]
    assert b"(map.ipynb)" in files["chapters/first.ipynb"]
    assert not re.search(b"SECRET|%pip", files["chapters/first.ipynb"])
    assert "".join(json.loads(files["chapters/map.ipynb"])["cells"][0]["source"]) == (
        '<div><a class="internal" href="first.ipynb#eq-1">$x$</a><pre>a&#10;\nb</pre></div>'
    )
    constraint, *pins, last = files["requirements.txt"].decode().splitlines()
    assert constraint.split()[1] in files and last == f"./{wheel.name}"
    assert {pin.split("==")[0] for pin in pins} == {*PAGES_NEED, "ipykernel", "jupyterlab"}


def test_an_overflow_is_traced_to_its_page_and_formula():
    source = "\\label{\\detokenize{chapters/2-2-a::doc}}\nx = wide\n\\end{equation*}\nlater"
    log = "Underfull \\hbox (badness 10000)\nOverfull \\hbox (9.5pt too wide) detected at line 3\n"
    (fault,) = pdf.faults(log, source)
    assert "9.5pt" in fault and "in chapters/2-2-a," in fault and "x = wide" in fault


def test_without_tex_the_packages_are_named(monkeypatch, tmp_path):
    monkeypatch.setenv("PATH", str(tmp_path))
    with pytest.raises(SystemExit, match=r"apt-get install .*texlive-xetex .*fonts-texgyre-math"):
        pdf.main()


@pytest.mark.parametrize("path", [".github/workflows/book.yml", "docs/publishing.md"])
def test_every_tex_package_is_listed(path):
    words = (ROOT / path).read_text(encoding="utf-8").split()
    assert {*pdf.PROGRAMS, *pdf.FILES} <= set(words)
