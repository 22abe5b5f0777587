"""What renaming the elements does to the chance of each partition of four."""

from collections.abc import Mapping
from fractions import Fraction as F
from functools import cache
from itertools import permutations

from partbook.enumeration import set_partitions
from partbook.explorers import scene
from partbook.explorers.scene import PANEL, PEN, Explorer, Frame, Mark, Text
from partbook.laws.paintbox import Paintbox
from partbook.laws.residual import ResidualAllocation
from partbook.partition import Partition
from partbook.plots.style import PALETTE
from partbook.properties import is_exchangeable, is_partially_exchangeable

_ROW = 43
_KEPT, _REORDERED, _BROKEN = (PEN, 0.04), (PALETTE[4], 0.25), (PALETTE[5], 0.38)


def relabelling() -> Explorer:
    """Set each partition of {1, 2, 3, 4} beside its image under a permutation, with both chances.

    The laws are exchangeable, only partially exchangeable (Definition 4), and neither.
    """
    everything = sorted(set_partitions(4), key=lambda a: (a.ranked_sizes, a.sizes), reverse=True)
    laws = {
        "shirts": Paintbox([F(1, 3)] * 3).distribution(4),
        "captains": ResidualAllocation(lambda i: F(1, 2)).distribution(4),
        # Each way to cut a row of four in its three gaps.
        "queue": {a: F(sorted(a.labels) == list(a.labels), 8) for a in everything},
    }
    sigmas = sorted(
        permutations([1, 2, 3, 4]), key=lambda sigma: (len(_moved(sigma)), _name(sigma))
    )
    images = {_name(sigma): {a: a.permute(sigma) for a in everything} for sigma in sigmas}
    stories: dict[tuple[str, ...], list[Frame]] = {}
    for name, law in laws.items():
        verdict = "not even partially exchangeable"
        if is_partially_exchangeable(law):
            verdict = "exchangeable" if is_exchangeable(law) else "only partially exchangeable"
        for renaming, image in images.items():
            stories[name, renaming] = [_frame(law, image, verdict)]
    return Explorer(
        "relabelling the partitions of four elements",
        ("Eight partitions, before and after relabelling", "The other seven, and the key"),
        8 * _ROW + 20,
        {"Law": list(laws), "Relabelling": list(images)},
        stories,
        [(("captains", "swap 1 and 2"), 0)],
    )


def _moved(sigma: tuple[int, ...]) -> list[tuple[int, int]]:
    return [(i, image) for i, image in enumerate(sigma, start=1) if i != image]


def _name(sigma: tuple[int, ...]) -> str:
    moved = _moved(sigma)
    if len(moved) == 2:
        return "swap {} and {}".format(*moved[0])
    return ", ".join(f"{i}→{image}" for i, image in moved) or "none"


@cache
def _arcs(partition: Partition, x: float, y: float) -> list[Mark]:
    return scene.arcs(partition, x, y, 19.5)


def _frame(law: Mapping[Partition, F], image: dict[Partition, Partition], verdict: str) -> Frame:
    top = [Text(42, 9, "before"), Text(150, 9, "chance, and sizes"), Text(258, 9, "after")]
    panels: tuple[list[Mark], list[Mark]] = [*top], [*top]
    tints = []
    for place, (a, b) in enumerate(image.items()):
        y, kept = 20 + _ROW * (place % 8), law[a] == law[b]
        tints.append(_KEPT if kept else _BROKEN if a.sizes == b.sizes else _REORDERED)
        sign = "=" if kept else "≠"
        flag = " !" * (tints[-1] == _BROKEN)
        panels[place // 8].extend(
            [
                scene.box(0, y, PANEL, _ROW - 3, *tints[-1]),
                *_arcs(a, 13, y + 28),
                Text(150, y + 12, f"{law[a]} {sign} {law[b]}{flag}", bold=not kept),
                Text(150, y + 29, f"{scene.listed(a.sizes)} → {scene.listed(b.sizes)}"),
                *_arcs(b, 228.5, y + 28),
            ]
        )
    key = [
        (_REORDERED, "≠", "chance changed, sizes reordered"),
        (_BROKEN, "!", "chance changed, sizes as before"),
    ]
    for line, (tint, sign, meaning) in enumerate(key):
        y = 31 + 7 * _ROW + 20 * line
        panels[1].append(scene.box(0, y - 8, 24, 16, *tint))
        panels[1].extend([Text(12, y, sign, bold=True), Text(31, y, meaning, "start")])
    readout = (
        f"Chances changed: {len(tints) - tints.count(_KEPT)} of {len(tints)}.\n"
        f"Changed although the sizes in order are as before: {tints.count(_BROKEN)}.\n"
        f"Taking all relabellings together, this law is {verdict}."
    )
    return Frame(*panels, readout)
