"""Install the look of the site, and the scripts that the other modules generate."""

import json
from pathlib import Path

from sphinx.application import Sphinx
from sphinx.config import Config
from sphinx.writers.html5 import HTML5Translator

STATIC = Path(__file__).parent / "static"


def write_data(app: Sphinx, filename: str, variable: str, value: object) -> None:
    """Publish `value` as a script, which unlike JSON also loads in a site opened from disk."""
    path = Path(app.outdir, "_static", filename)
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(f"const {variable} = {json.dumps(value, sort_keys=True)};\n", encoding="utf-8")


def _configure(app: Sphinx, config: Config) -> None:
    config.html_static_path = [*config.html_static_path, str(STATIC)]
    config.html_logo = str(STATIC / "logo.svg")
    config.html_favicon = str(STATIC / "favicon.svg")


def setup(app: Sphinx) -> None:
    app.connect("config-inited", _configure)
    # Once any builder has a translator registered, as the PDF's does, the theme extends only the
    # registered ones, and its tables would lose their scrolling boxes.
    app.set_translator("html", HTML5Translator)
    # A page with no maths of its own may still preview some.
    app.set_html_assets_policy("always")
    for sheet in ("theme.css", "page.css", "cells.css", "map.css"):
        app.add_css_file(f"book-{sheet}", priority=900)
    app.add_js_file("book-scroll.js", loading_method="defer")
