"""Lay out a small acyclic graph in rows, narrow enough for a phone (Sugiyama's method)."""

import random
from dataclasses import dataclass
from graphlib import TopologicalSorter
from itertools import accumulate, combinations, pairwise

from scipy.optimize import isotonic_regression

Graph = dict[str, list[str]]  # from each node to those that it rests on
Edge = tuple[str, str]
Point = tuple[float, float]

NODE_WIDTH, NODE_HEIGHT = 104, 38
ROW_PITCH, GAP, NODES_PER_ROW = 76, 12, 3


@dataclass(frozen=True)
class Layout:
    """The centre of each node, and of each row that an edge passes on its way down."""

    nodes: dict[str, Point]
    edges: dict[Edge, list[Point]]
    width: float
    height: float


def ancestors(graph: Graph) -> dict[str, set[str]]:
    """All that each node rests on, however remotely. A cycle raises `graphlib.CycleError`."""
    found: dict[str, set[str]] = {}
    for node in TopologicalSorter(graph).static_order():
        found[node] = {a for parent in graph[node] for a in (parent, *found[parent])}
    return found


def skeleton(graph: Graph, keep: list[str]) -> Graph:
    """The fewest edges among `keep` that leave the same nodes resting on each other."""
    above = {node: found.intersection(keep) for node, found in ancestors(graph).items()}
    return {
        node: [a for a in keep if a in above[node] and not any(a in above[b] for b in above[node])]
        for node in keep
    }


def _levels(graph: Graph) -> dict[str, int]:
    """Put each node in the first row with room below its parents, longest chains first."""
    above = ancestors(graph)
    level: dict[str, int] = {}

    def has_room(row: int) -> bool:
        return list(level.values()).count(row) < NODES_PER_ROW

    # A node has more descendants than any of its descendants, so parents come first.
    order = sorted(graph, key=lambda node: -sum(node in found for found in above.values()))
    for node in order:
        row = max((level[parent] + 1 for parent in graph[node]), default=0)
        while not has_room(row):
            row += 1
        level[node] = row
    # Shorten edges: a node with more children than parents sinks towards them.
    for node in reversed(order):
        below = [level[child] for child in graph if node in graph[child]]
        if len(below) > len(graph[node]):
            level[node] = max(filter(has_room, range(level[node], min(below))), default=level[node])
    rows = sorted(set(level.values()))
    return {node: rows.index(level[node]) for node in graph}


def _crossings(rows: list[list[str]], links: list[Edge]) -> int:
    at = {node: (r, i) for r, row in enumerate(rows) for i, node in enumerate(row)}
    return sum(
        at[a][0] == at[c][0] and (at[a][1] - at[c][1]) * (at[b][1] - at[d][1]) < 0
        for (a, b), (c, d) in combinations(links, 2)
    )


def _untangle(rows: list[list[str]], links: list[Edge]) -> list[list[str]]:
    """Order each row by the mean place of its neighbours; keep the best of several starts."""
    rng = random.Random(0)
    tried = []
    for _ in range(40):
        rows = [rng.sample(row, len(row)) for row in rows]
        for downwards in (True, False) * 2:
            pairs = links if downwards else [(b, a) for a, b in links]
            for before, row in pairwise(rows if downwards else rows[::-1]):
                mean = {}
                for i, node in enumerate(row):
                    places = [before.index(a) for a, b in pairs if b == node] or [i]
                    mean[node] = sum(places) / len(places)
                row.sort(key=mean.__getitem__)
            tried.append([list(row) for row in rows])
    return min(tried, key=lambda rows: _crossings(rows, links))


def _spread(rows: list[list[str]], links: list[Edge], widths: dict[str, int]) -> dict[str, float]:
    """Draw each node towards its neighbours, within the width of the fullest row."""
    room = max(sum(widths[node] + GAP for node in row) for row in rows)
    x = dict.fromkeys(widths, room / 2)
    near = {v: [a if b == v else b for a, b in links if v in (a, b)] or [v] for v in widths}
    for row in (rows + rows[::-1]) * 10:
        ends = list(accumulate(widths[node] + GAP for node in row))
        packed = {v: end - (widths[v] + GAP) / 2 for v, end in zip(row, ends, strict=True)}
        wanted = [sum(x[u] for u in near[v]) / len(near[v]) - packed[v] for v in row]
        # Shifts from the packed places that never decrease are those that make no overlap.
        shifts = isotonic_regression(wanted).x.clip(0, room - ends[-1])
        x |= {v: packed[v] + float(shift) for v, shift in zip(row, shifts, strict=True)}
    return x


def lay_out(graph: Graph) -> Layout:
    """Place every node below those that it rests on, with no edge through a node."""
    level = _levels(graph)
    routes = {}
    for child, parents in graph.items():
        for parent in parents:
            # The edges from one node share a place in each row that they pass.
            via = {f"{parent}>{r}": r for r in range(level[parent] + 1, level[child])}
            level |= via
            routes[parent, child] = [parent, *via, child]
    links = sorted({link for route in routes.values() for link in pairwise(route)})
    depth = max(level.values())
    rows = _untangle([[v for v in level if level[v] == r] for r in range(depth + 1)], links)
    widths = {node: NODE_WIDTH if node in graph else 0 for node in level}
    x = _spread(rows, links, widths)
    centre = {node: (x[node], (GAP + NODE_HEIGHT) / 2 + ROW_PITCH * level[node]) for node in level}
    return Layout(
        {node: centre[node] for node in graph},
        {edge: [centre[node] for node in route] for edge, route in routes.items()},
        max(x[node] + (widths[node] + GAP) / 2 for node in level),
        ROW_PITCH * depth + NODE_HEIGHT + GAP,
    )
