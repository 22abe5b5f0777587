"""The `public-names` directive of the API reference, and links into it."""

import inspect
import pkgutil
import sys
from importlib import import_module
from textwrap import indent
from typing import NamedTuple

from docutils import nodes
from sphinx import addnodes
from sphinx.application import Sphinx
from sphinx.pycode import ModuleAnalyzer
from sphinx.util.docutils import SphinxDirective

PACKAGE = "partbook"


class Public(NamedTuple):
    """A name as users write it, its value, and the module below PACKAGE that it belongs to."""

    name: str
    value: object
    home: str


def public_names() -> list[Public]:
    """All in the package's `__all__`, and whatever more is in the `__all__` of a submodule."""
    package = import_module(PACKAGE)
    found = []
    for name in package.__all__:
        value = getattr(package, name)
        if not inspect.ismodule(value) and not name.startswith("_"):
            home = getattr(value, "__module__", "").removeprefix(f"{PACKAGE}.")
            found.append(Public(f"{PACKAGE}.{name}", value, home))
    for _, home, _ in pkgutil.iter_modules(package.__path__):
        if not home.startswith("_"):
            module = import_module(f"{PACKAGE}.{home}")
            for name in getattr(module, "__all__", []):
                if getattr(package, name, None) is not getattr(module, name):
                    found.append(Public(f"{module.__name__}.{name}", getattr(module, name), home))
    return found


def documented_as(path: str) -> str:
    """The entry that documents a dotted path: for an inherited method, that of its base class."""
    owner_path, _, member = f"{PACKAGE}.{path}".rpartition(".")
    owner = pkgutil.resolve_name(owner_path)
    getattr(owner, member)
    if inspect.isclass(owner):
        names = {id(public.value): public.name for public in public_names()}
        for base in owner.__mro__:
            if member in vars(base) and id(base) in names:
                return f"{names[id(base)]}.{member}"
        return owner_path
    return f"{owner_path}.{member}"


def api_link(path: str) -> addnodes.pending_xref:
    """A link to the API reference. A path that names nothing raises AttributeError."""
    return addnodes.pending_xref(
        "",
        nodes.literal(path, path),
        refdomain="py",
        reftype="obj",
        reftarget=documented_as(path),
        refwarn=True,
    )


def _source_order(public: Public) -> tuple[str, int]:
    """Functions and classes as they come in their files, and then constants."""
    if not callable(public.value):
        return "~", 0
    return public.value.__module__, inspect.getsourcelines(public.value)[1]


def _constant_doc(module: str, name: str) -> str:
    """The string under a constant, which autodoc misses if a package only imports it."""
    inside = sorted(other for other in sys.modules if f"{other}.".startswith(f"{module}."))
    found = (ModuleAnalyzer.for_module(other).find_attr_docs() for other in inside)
    return "\n".join(next((docs["", name] for docs in found if ("", name) in docs), []))


def _entry(public: Public) -> str:
    module, _, name = public.name.rpartition(".")
    if inspect.isclass(public.value):
        entry = f"autoclass:: {name}\n   :members:\n   :undoc-members:"
    elif callable(public.value):
        entry = f"autofunction:: {name}"
    else:
        about = indent(_constant_doc(module, name), "   ")
        entry = f"py:data:: {name}\n   :value: {public.value!r}\n\n{about}"
    return f".. currentmodule:: {module}\n\n.. {entry}\n\n"


class PublicNames(SphinxDirective):
    """Document the names of the given modules, or with no argument all that are still left."""

    optional_arguments = 20

    def run(self) -> list[nodes.Node]:
        done = self.env.temp_data.setdefault("public_names", set())
        left = [public for public in public_names() if public.name not in done]
        chosen: list[Public] = []
        for module in self.arguments:
            inside = [p for p in left if f"{p.home}.".startswith(f"{module}.") and p not in chosen]
            chosen += sorted(inside, key=_source_order)
        text = ""
        if left and not self.arguments:
            chosen, text = left, ".. rubric:: Other names\n\n"
        done.update(public.name for public in chosen)
        return self.parse_text_to_nodes(text + "".join(map(_entry, chosen)))


def setup(app: Sphinx) -> None:
    app.add_directive("public-names", PublicNames)
