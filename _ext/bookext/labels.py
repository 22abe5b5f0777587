"""The grammar of labels, such as "Theorem 6", "(3.1a)" and "Exercise 2.1.3"."""

import re
from collections.abc import Iterator
from typing import NamedTuple

KINDS = ("Question", "Definition", "Proposition", "Theorem", "Corollary", "Construction", "Lemma")
_SINGULAR = {
    "Corollaries" if kind == "Corollary" else f"{kind}s": kind for kind in (*KINDS, "Exercise")
}

NUMBER = r"\d+(?:\.\d+)*[a-z]?\b"
TAG = re.compile(r"\\tag\{([^{}]*)\}")
_RUN = rf"{NUMBER}(?:[–-]{NUMBER})?"
_MENTION = re.compile(
    rf"\b(?P<kind>{'|'.join(_SINGULAR.values())})\s+(?P<number>{NUMBER})"
    rf"|\b(?P<kinds>{'|'.join(_SINGULAR)})\s+{_RUN}(?:,\s+{_RUN})*(?:,?\s+(?:and|or|to)\s+{_RUN})?"
    # Neither a year, "(1978)", nor an argument, "Ewens(2)".
    r"|(?<!\w)\((?:[1-9]\d?|\d+\.\d+[a-z])\)"
)


class Mention(NamedTuple):
    """The characters `start:end` of a text, which refer to `label`."""

    start: int
    end: int
    label: str


def mentions(text: str) -> Iterator[Mention]:
    """Find the references in running text, from left to right."""
    for match in _MENTION.finditer(text):
        if match["kind"]:
            yield Mention(*match.span(), f"{match['kind']} {match['number']}")
        elif match["kinds"]:
            numbers = re.compile(NUMBER).finditer(text, *match.span())
            for i, number in enumerate(numbers):
                start = number.start() if i else match.start()
                yield Mention(start, number.end(), f"{_SINGULAR[match['kinds']]} {number[0]}")
        else:
            yield Mention(*match.span(), match[0])


def kind_of(label: str) -> str:
    """The first word of a label, or "Equation"."""
    return "Equation" if label.startswith("(") else label.split()[0]


def number_of(label: str) -> str:
    """A label without its kind or its brackets."""
    return label.split()[-1].strip("()")


def anchor(label: str) -> str:
    """The fragment that leads to a label: `theorem-6`, `eq-3-1a`."""
    # Sphinx's LaTeX writer drops a target whose name starts with "equation-".
    kind = kind_of(label).lower().replace("equation", "eq")
    return f"{kind}-{number_of(label).replace('.', '-')}"
