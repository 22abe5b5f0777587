"""Give book-search.js what it needs to rank results.

Sphinx ignores numbers in a query, and scores a word alike whether a page has it once or fifty
times.
"""

import re
from typing import Any

from sphinx.application import Sphinx
from sphinx.environment import BuildEnvironment

from bookext.labels import anchor
from bookext.sources import book_of, docname_of
from bookext.theme import write_data


def write_search_data(app: Sphinx, env: BuildEnvironment) -> None:
    if app.builder.format != "html":
        return
    book = book_of(env)
    words = {}
    for page in book.pages:
        prose = re.sub(r"(\$+).*?\1|\]\(.*?\)", " ", " ".join(cell.prose for cell in page.cells))
        words[docname_of(env, page)] = " ".join(re.findall(r"\w+", prose.lower()))
    results = [
        {"label": label, "docname": docname_of(env, result.page), "anchor": anchor(label)}
        for label, result in book.by_label.items()
    ]
    write_data(app, "book-search-data.js", "BOOK_SEARCH", {"words": words, "results": results})


def add_scripts(app: Sphinx, pagename: str, *args: Any) -> None:
    if pagename == "search":
        app.add_js_file("book-search-data.js", loading_method="defer")
        app.add_js_file("book-search.js", loading_method="defer")


def setup(app: Sphinx) -> None:
    app.connect("env-updated", write_search_data)
    app.connect("html-page-context", add_scripts)
