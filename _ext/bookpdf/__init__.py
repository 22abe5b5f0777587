"""The book in print: what Sphinx's LaTeX builder needs beside `bookext`. See docs/publishing.md."""

from pathlib import Path

from sphinx.application import Sphinx
from sphinx.config import Config

from bookpdf.markup import Markup
from bookpdf.structure import Structure
from bookpdf.text import Translator

ELEMENTS = {
    "papersize": "a4paper",
    "pointsize": "11pt",
    "extraclassoptions": "openany",
    "babel": r"\usepackage[british]{babel}",
    "polyglossia": "",
    "geometry": r"\usepackage[hmargin=27mm,top=30mm,bottom=30mm]{geometry}",
    "figure_align": "!htbp",
    "preamble": r"\usepackage{bookpdf}",
    # bookpdf.sty has its own fonts, headings and front matter, and the book has no index.
    **dict.fromkeys(
        ["fontpkg", "fncychap", "maketitle", "tableofcontents", "makeindex", "printindex"], ""
    ),
}


def _configure(app: Sphinx, config: Config) -> None:
    config.latex_elements = ELEMENTS
    config.latex_additional_files = [str(Path(__file__).with_name("bookpdf.sty"))]
    config.latex_table_style = ["booktabs"]
    config.latex_domain_indices = False
    config.latex_use_xindy = False


def setup(app: Sphinx) -> None:
    app.setup_extension("bookext")
    app.connect("config-inited", _configure)
    app.set_translator("latex", Translator)
    app.add_post_transform(Markup)
    app.add_post_transform(Structure)
