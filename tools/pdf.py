"""Typeset the book as dist/partbook.pdf, and fail on any fault that LaTeX only warns of.

Usage: python -m tools.pdf
"""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

LATEX = Path("_build/latex")
PDF = Path("dist/partbook.pdf")
# Each Debian package, with a program or a file of its own that the book needs.
PROGRAMS = {"latexmk": "latexmk", "texlive-xetex": "xelatex"}
FILES = {
    "texlive-latex-recommended": "unicode-math.sty",
    "texlive-latex-extra": "tcolorbox.sty",
    "texlive-fonts-recommended": "pzdr.tfm",
    "fonts-freefont-otf": "FreeSerif.otf",
    "fonts-texgyre": "texgyrepagella-regular.otf",
    "fonts-texgyre-math": "texgyrepagella-math.otf",
    "fonts-dejavu-core": "DejaVuSansMono.ttf",
}
_FAULT = re.compile(
    r"^(?:Missing character|Overfull \\[hv]box"
    r"|(?:LaTeX|Package \w+) Warning: .*(?:undefined|multiply defined|too large)).*",
    re.MULTILINE,
)
_PAGE = re.compile(r"\\(?:label\{\\detokenize|booksolution)\{(chapters/[^:}]+):")


def missing_packages() -> list[str]:
    """Return the Debian packages to install."""
    missing = [package for package, program in PROGRAMS.items() if not shutil.which(program)]
    if not shutil.which("kpsewhich"):
        return [*missing, *FILES]
    found = subprocess.run(["kpsewhich", *FILES.values()], capture_output=True, text=True).stdout
    return missing + [package for package, name in FILES.items() if name not in found]


def faults(log: str, source: str) -> list[str]:
    """Return the faults in a LaTeX log, each with its page and its source if it names a line."""
    lines = source.splitlines()
    found = []
    for fault in dict.fromkeys(_FAULT.findall(log)):
        if where := re.search(r"lines? (?:\d+--)?(\d+)", fault):
            before = lines[: int(where[1])]
            page = ["the front matter", *_PAGE.findall("\n".join(before))][-1]
            fault += f"\n    in {page}, at: {' '.join(before[-3:])[-300:]}"
        found.append(fault)
    return found


def typeset(source: Path) -> list[str]:
    """Run LaTeX until the references settle, and return the faults."""
    command = ["latexmk", "-norc", "-xelatex", "-g", "-halt-on-error", "-interaction=batchmode"]
    done = subprocess.run(
        [*command, source.name],
        cwd=source.parent,
        # TeX otherwise breaks the lines of its log at 79 characters.
        env=os.environ | {"max_print_line": "10000"},
        capture_output=True,
        errors="replace",
    )
    log = source.with_suffix(".log").read_text(encoding="utf-8", errors="replace")
    if done.returncode:
        # After an error every reference is undefined, so the error alone is worth reading.
        return re.findall(r"(?ms)^! .*?^l\.\d+ .*?$", log) or [done.stderr]
    return faults(log, source.read_text(encoding="utf-8"))


def main() -> None:
    if missing := missing_packages():
        sys.exit(
            "The PDF needs TeX packages that are missing. On Debian or Ubuntu, run\n\n"
            f"    sudo apt-get install --no-install-recommends {' '.join(missing)}\n\n"
            "On other systems, install the full TeX Live or MacTeX."
        )
    PDF.unlink(missing_ok=True)
    build = ["jupyter-book", "build", ".", "--builder", "latex", "--warningiserror", "--keep-going"]
    if subprocess.run(build).returncode:
        sys.exit("Sphinx could not write the LaTeX.")
    source = LATEX / f"{PDF.stem}.tex"
    print(f"Typesetting {source}", flush=True)
    if found := typeset(source):
        sys.exit("\n".join([*found, f"The PDF has faults: see {source.with_suffix('.log')}"]))
    PDF.parent.mkdir(exist_ok=True)
    print(f"Wrote {shutil.copyfile(source.with_suffix('.pdf'), PDF)}")


if __name__ == "__main__":
    main()
