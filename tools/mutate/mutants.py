"""A seeded sample of the mutants that Cosmic Ray can make of the mathematical modules."""

import ast
import hashlib
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from cosmic_ray.ast import ast_nodes, get_ast
from cosmic_ray.mutating import mutate_code
from cosmic_ray.plugins import get_operator, operator_names

FORMULAS = [
    "counting.py",
    "frequencies.py",
    "special.py",
    "roots.py",
    "parameters.py",
    "laws/*.py",
    "sampling/*.py",
    "inference/*.py",
]
OTHERS = ["partition.py", "enumeration.py", "properties.py"]


@dataclass(frozen=True)
class Mutant:
    """One module with a fault in it."""

    name: str
    path: Path
    source: str
    lines: range
    """The lines of the faulty statement. Whatever runs none of them cannot catch it."""
    formula: bool
    """Whether the fault is in a formula or a sampler."""


def _within(node: ast.expr | ast.stmt, position: tuple[int, int]) -> bool:
    return (
        (node.lineno, node.col_offset)
        <= position
        < (node.end_lineno or 0, node.end_col_offset or 0)
    )


def _annotations(tree: ast.AST) -> Iterator[ast.expr]:
    for node in ast.walk(tree):
        if found := getattr(node, "annotation", None) or getattr(node, "returns", None):
            yield found
        if (
            isinstance(node, ast.AnnAssign)
            and node.value
            and "TypeAlias" in ast.unparse(node.annotation)
        ):
            yield node.value


def _not_formulas(tree: ast.Module) -> Iterator[ast.expr | ast.stmt]:
    """Yield the code that refuses bad input, writes text, or sets a limit or a tuning constant."""
    yield from (
        node
        for node in tree.body
        if isinstance(node, ast.Assign) and not isinstance(node.value, ast.Tuple)
    )
    for node in ast.walk(tree):
        match node:
            case ast.Raise() | ast.JoinedStr() | ast.FunctionDef(name="__repr__" | "__str__"):
                yield node
            case ast.If(body=[*_, ast.Raise()]):
                yield node.test
            case ast.Call(func=ast.Name(id=name)) if name == "whole" or name.startswith("require_"):
                yield node
            case ast.FunctionDef() | ast.ClassDef():
                yield from node.decorator_list


def _is_another_program(source: str, original: ast.Module) -> bool:
    """Pass over what is not Python, and what is no change, as when 1 is added to 1e100."""
    try:
        return ast.dump(ast.parse(source)) != ast.dump(original)
    except SyntaxError:
        return False


def sample(count: int, seed: int) -> list[Mutant]:
    """Choose uniformly among all mutants that change the program outside its type annotations.

    Each is ranked by a hash of the seed and its own line, so an edit elsewhere keeps the sample.
    """
    # Two operators insert and rename variables, and need settings for each one.
    operators = [get_operator(name)() for name in operator_names() if "Variable" not in name]
    found = []
    for path in (
        p for pattern in FORMULAS + OTHERS for p in sorted(Path("partbook").glob(pattern))
    ):
        source = path.read_text(encoding="utf-8")
        lines, nodes = source.splitlines(), list(ast_nodes(get_ast(source)))
        types = list(_annotations(ast.parse(source)))
        for operator in operators:
            places = [start for node in nodes for start, _ in operator.mutation_positions(node)]
            for occurrence, (row, column) in enumerate(places):
                # Python's own parser counts columns in bytes.
                place = row, len(lines[row - 1][:column].encode())
                if not any(_within(node, place) for node in types):
                    repeat = places[:occurrence].count((row, column))
                    kind = type(operator).__name__
                    key = f"{seed} {path.name} {lines[row - 1]} {column} {kind} {repeat}"
                    found.append(
                        (hashlib.sha256(key.encode()).digest(), path, operator, occurrence, place)
                    )
    print(f"{count} of {len(found):,} mutants, with seed {seed}", flush=True)
    mutants: list[Mutant] = []
    for _, path, operator, occurrence, place in sorted(found, key=lambda item: item[0]):
        if len(mutants) == count:
            break
        source = path.read_text(encoding="utf-8")
        tree, mutated = ast.parse(source), mutate_code(source, operator, occurrence)
        if not _is_another_program(mutated, tree):
            continue
        statements = [n for n in ast.walk(tree) if isinstance(n, ast.stmt) and _within(n, place)]
        first = statements[-1].lineno if statements else place[0]
        formula = path.name not in OTHERS and not any(
            _within(n, place) for n in _not_formulas(tree)
        )
        line = mutated.splitlines()[place[0] - 1].strip()
        name = f"{path.relative_to('partbook').as_posix()}: {line}"
        mutants.append(
            Mutant(name, path, mutated, range(min(first, place[0]), place[0] + 1), formula)
        )
    return mutants
