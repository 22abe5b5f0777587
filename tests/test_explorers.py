"""The numbers and the geometry of the explorers, against the paper's formulas written out again."""

import base64
import io
import json
import math
import re
import zlib
from collections import Counter
from fractions import Fraction as F
from functools import cache
from itertools import pairwise, product

import matplotlib.pyplot as plt
import numpy as np
import pytest
from bs4 import BeautifulSoup
from matplotlib.path import Path
from scipy import stats

import partbook as pb
from partbook import checks, explorers, plots
from partbook.explorers.scene import PANEL, Area, Disc, Explorer, Frame, Line, Text

RANDOM = ["restaurant", "paintbox", "sieve"]
NAMES = [*RANDOM, "relabelling", "density"]


@cache
def built(name):
    return getattr(explorers, name)()


def numbers(text):
    return [F(x) for x in re.findall(r"-?\d+(?:[./]\d+)?", text.replace("−", "-"))]


def texts(marks):
    return [mark.text for mark in marks if isinstance(mark, Text)]


def elements(marks):
    """The numbered discs that have a block's colour: their numbers, places and blocks."""
    return [
        (int(text.text), disc.x, disc.y, plots.PALETTE.index(disc.color))
        for disc, text in pairwise(marks)
        if isinstance(disc, Disc) and disc.color in plots.PALETTE and disc.opacity == 1
        if isinstance(text, Text) and text[:2] == disc[:2]
    ]


def starts(marks, y):
    """Where the pieces of the stick at height y begin, on a scale from 0 to 1."""
    corners = [mark.rings[0][0] for mark in marks if isinstance(mark, Area)]
    return [x / PANEL for x, top in corners if top == y]


def assert_stick(marks, y, masses, tolerance):
    ends = np.cumsum([0, *map(float, masses)])
    assert all(np.abs(ends - x).min() <= tolerance for x in starts(marks, y))
    wide = ends[np.diff(ends, append=1) > 0.01]
    assert all(np.abs(np.array(starts(marks, y)) - x).min() <= tolerance for x in wide)


@pytest.mark.parametrize("name", NAMES)
def test_the_bundle(name):
    bundle = built(name)._repr_mimebundle_()
    assert bundle == getattr(explorers, name)()._repr_mimebundle_()
    assert len(bundle["text/html"].encode()) < 150_000
    assert len(bundle["text/plain"]) < 100
    page = BeautifulSoup(bundle["text/html"], "html.parser")
    assert page.select("[id], [src], [href]") == []
    assert "mathjax_ignore" in page.div["class"]
    data = json.loads(zlib.decompress(base64.b64decode(page.div["data-frames"])))
    menus = [[option.text for option in menu("option")] for menu in page("select")]
    assert list(data["stories"]) == ["|".join(choices) for choices in product(*menus)]
    image = plt.imread(io.BytesIO(base64.b64decode(bundle["image/png"])))
    assert image.shape[1] == 200 * plots.WIDTH
    for half in np.array_split(image[..., :3], 2, axis=1):
        assert (np.ptp(half, axis=2) > 0.2).mean() > 0.005
    assert plt.get_fignums() == []


@pytest.mark.parametrize("name", RANDOM)
def test_the_seed_decides_the_draws(name):
    make = getattr(explorers, name)
    assert make(rng=1).stories == make(rng=np.random.default_rng(1)).stories != make(rng=2).stories


@pytest.mark.parametrize(("name", "seed"), [*product(RANDOM, range(5)), *product(NAMES, [None])])
def test_every_mark_is_inside_its_panel(name, seed):
    explorer = built(name) if seed is None else getattr(explorers, name)(rng=seed)
    marks = {m for story in explorer.stories.values() for f in story for m in f.left + f.right}
    points = [m[:2] for m in marks if isinstance(m, Text | Disc)]
    points += [point for m in marks if isinstance(m, Line) for point in m.points]
    points += [point for m in marks if isinstance(m, Area) for ring in m.rings for point in ring]
    assert (np.min(points, axis=0) >= (-2, 0)).all()
    assert (np.max(points, axis=0) <= (PANEL + 2, explorer.height)).all()


def test_text_stays_text():
    word = "<b>$^$&"
    frame = Frame([Text(9, 9, word)], [], word)
    explorer = Explorer(word, (word, word), 20, {word: [word]}, {(word,): [frame]}, [((word,), 0)])
    assert "<b>" not in explorer._repr_mimebundle_()["text/html"] + frame.left[0].svg()


def test_the_restaurant_follows_rule_15():
    ranges = set()
    for (name, _), story in built("restaurant").stories.items():
        alpha, theta = numbers(name)[:2]
        ranges.add(alpha < 0)
        table_of = {n: table for n, _, _, table in elements(story[-1].left)}
        sizes, chances, steps, path = [], [F(1)], [], []
        for n, frame in enumerate(story, start=1):
            table = table_of[n]
            steps.append(chances[table])
            sizes = [*sizes, 0] if table == len(sizes) else sizes
            sizes[table] += 1
            path.append(f"({','.join(map(str, sizes))})")
            chances = [(size - alpha) / (n + theta) for size in sizes]
            chances.append((theta + len(sizes) * alpha) / (n + theta))

            seated, pieces, following = map(numbers, frame.readout.split("\n"))
            assert seated[:3] == [n, table + 1, steps[-1]] and seated[-1] == math.prod(steps) > 0
            assert ("opens" in frame.readout) == (sizes[table] == 1)
            assert following == chances and len(pieces) == len(sizes)
            assert Counter(t for *_, t in elements(frame.left)) == dict(enumerate(sizes))
            assert texts(frame.right)[4::2] == path
            assert list(map(F, texts(frame.right)[5::2])) == steps
            assert_stick(frame.left, 253, pieces, 0.005)
            assert_stick(frame.left, 302, chances[:-1], 1e-12)
    assert ranges == {True, False}


def test_the_stick_and_the_tables_are_one_draw():
    # Given P₁, the other nine customers join table 1 independently, each with chance P₁.
    rng, levels = np.random.default_rng(0), []
    for seed in range(4):
        for story in explorers.restaurant(rng=seed).stories.values():
            share = float(numbers(story[-1].readout.split("\n")[1])[0])
            joined = sum(table == 0 for *_, table in elements(story[-1].left)) - 1
            levels.append(rng.uniform(*stats.binom.cdf([joined - 1, joined], 9, share)))
    assert stats.kstest(levels, "uniform").pvalue > 1e-3


def test_the_paintbox_counts_its_darts():
    boxes = [[0.4, 0.3, 0.2, 0.1], [0.5, 0.25], [1 / 3] * 3]
    darts = np.random.default_rng(3).random((3, 4, 10_000))
    stories = iter(explorers.paintbox(rng=3).stories.values())
    for atoms, rows in zip(boxes, darts, strict=True):
        for row in rows:
            hits = [sum(u >= sum(atoms[: j + 1]) for j in range(len(atoms))) for u in row.tolist()]
            colours = [j if j < len(atoms) else -1 - t for t, j in enumerate(hits)]
            limits = [atoms[j] if j >= 0 else 0 for j in Counter(colours)]
            for frame in next(stories):
                n = int(frame.moment.replace(",", ""))
                shares = [size / n for size in Counter(colours[:n]).values()]
                ranked = sorted(shares, reverse=True)
                want = [[*x, 0, 0, 0][:4] for x in (shares, limits, ranked, atoms)]
                counts, *lines = frame.readout.split("\n")
                assert numbers(counts.replace(",", "")) == [n, len(shares)]
                said = np.array(numbers(" ".join(lines)), dtype=float)
                np.testing.assert_allclose(said, np.ravel(want), atol=5.001e-4)
                bars = [m.rings[0] for m in frame.left if isinstance(m, Area)][-15::2]
                lengths = [(bar[1][0] - bar[0][0]) / 204 for bar in bars]
                np.testing.assert_allclose(lengths, want[0] + want[2], atol=1e-12)
                tips = np.array([m[:2] for m in frame.right if isinstance(m, Disc)])
                np.testing.assert_allclose(10 ** (4 * (tips[:, 0] - 28) / 250), n)
                heights = (np.repeat([136, 300], 4) - tips[:, 1]) / 108
                np.testing.assert_allclose(heights, lengths, atol=1e-12)


def chance(law, labels):
    sizes = list(Counter(labels).values())
    if law == "shirts":
        return F(math.perm(3, len(sizes)), 81)
    if law == "captains":
        return F(1, 2) ** sum(sum(sizes[i:]) - 1 for i in range(len(sizes)))
    return F(list(labels) == sorted(labels), 8)


def test_relabelling_shows_each_partition_and_its_image():
    worst, sigmas = Counter(), set()
    for (law, name), (frame,) in built("relabelling").stories.items():
        moves = list(map(int, numbers(name)))
        moves += moves[::-1] if "swap" in name else []
        sigma = {i: i for i in range(1, 5)} | dict(zip(moves[::2], moves[1::2], strict=True))
        sigmas.add(tuple(sigma.values()))
        marks = frame.left + frame.right
        drawn = [sorted(row) for row in np.reshape(elements(marks), (30, 4, 4)).tolist()]
        labels = [tuple(int(block) for *_, block in row) for row in drawn]
        assert len(set(labels[::2])) == 15
        lines = [text for text in texts(marks) if re.search(r"\d [=≠]", text)]
        changed = broken = 0
        for before, after, line in zip(labels[::2], labels[1::2], lines, strict=True):
            for i, j in product(sigma, repeat=2):
                together = before[i - 1] == before[j - 1]
                assert together == (after[sigma[i] - 1] == after[sigma[j] - 1])
            p, q = chance(law, before), chance(law, after)
            assert numbers(line) == [p, q] and ("≠" in line) == (p != q)
            assert ("!" in line) == (p != q and Counter(before) == Counter(after))
            changed, broken = changed + (p != q), broken + ("!" in line)
        assert numbers(frame.readout) == [changed, 15, broken]
        worst[law, frame.readout.split("law is ")[1]] |= (changed > 0) + 2 * (broken > 0)
    assert len(sigmas) == 24
    assert dict(worst) == {
        ("shirts", "exchangeable."): 0,
        ("captains", "only partially exchangeable."): 1,
        ("queue", "not even partially exchangeable."): 3,
    }


def test_the_density_is_shaded_at_its_levels():
    points = np.random.default_rng(0).dirichlet([2, 2, 2], 300)[:, :2]
    p1, p2 = points.T
    spots = np.transpose([30 + 256 * p1, 280 - 256 * p2])

    def layers(marks, color):
        rings = [r for m in marks if isinstance(m, Area) and m.color == color for r in m.rings]
        turning = [np.sign(np.linalg.det(np.stack([r[:-1], r[1:]], 1)).sum()) for r in rings]
        return abs(
            sum(s * Path(r).contains_points(spots) for s, r in zip(turning, rings, strict=True))
        )

    def assert_shaded(marks, color, values, levels):
        low, high = (np.searchsorted(levels, values * scale) for scale in (0.9, 1.1))
        shown = layers(marks, color)
        assert ((low <= shown) & (shown <= high)).mean() > 0.98

    for (name,), story in built("density").stories.items():
        alpha, theta = numbers(name)
        for step, frame in enumerate(story):
            a, b, c, d, *_, p21, _, _, p12 = map(float, numbers(frame.readout))
            start, end = [2, 1, 2, 1], [1 - alpha, theta + alpha, 1 - alpha, theta + 2 * alpha]
            way = np.linspace(start, np.array(end, dtype=float), 11)
            np.testing.assert_allclose([a, b, c, d], way[step])
            # p(2,1) = E[W₁(1 − W₁)] and p(1,2) = E[(1 − W₁)² W₂].
            scale = (a + b) * (a + b + 1)
            want = [a * b / scale, b * (b + 1) / scale * c / (c + d)]
            np.testing.assert_allclose([p21, p12], want, atol=5.001e-5)
            assert ("not symmetric" in frame.readout) == (step < 10)

            here, mirrored = (
                stats.beta.pdf(x, a, b) * stats.beta.pdf(y, c, d, scale=1 - x) * (1 - x)
                for x, y in [(p1, p2), (p2, p1)]
            )
            assert_shaded(frame.left, "#1E88C9", here, [0.1, 0.5, 1, 1.5, 2, 3, 5])
            assert_shaded(frame.right, plots.PALETTE[5], here - mirrored, [0.02, 0.1, 0.3, 1, 3])
            assert_shaded(frame.right, plots.PALETTE[2], mirrored - here, [0.02, 0.1, 0.3, 1, 3])


def test_the_sieve_follows_construction_16():
    for (name, _), story in built("sieve").stories.items():
        left, pieces, blocks = list(range(1, 13)), [], []
        for frame in (frame for frame in story if "tossed" in frame.moment):
            (row, least), (coins, w), (heads, _, *block, rest) = map(
                numbers, frame.readout.split("\n")
            )
            blocks.append(block)
            assert row == len(blocks) and least == block[0] == left[0] and set(block) <= set(left)
            assert (coins, heads, rest) == (len(left) - 1, len(block) - 1, len(left) - len(block))
            assert "all" not in name or [w] == numbers(name)
            left = [n for n in left if n not in block]
            want = {n: i % 10 for i, done in enumerate(blocks) for n in done}
            for panel in frame.left, frame.right:
                assert {n: i for n, _, _, i in elements(panel)} == want
            pieces.append(w * (1 - sum(pieces)))
            assert_stick(frame.right, 205, pieces, 0.005)
            bars = [m.rings[0] for m in frame.right if isinstance(m, Area)][: int(coins) + 1]
            heights = np.array([bar[2][1] - bar[0][1] for bar in bars])
            law = stats.binom.pmf(range(int(coins) + 1), int(coins), float(w))
            np.testing.assert_allclose(heights / heights.sum(), law, atol=0.006)
        assert left == []


def test_the_sieve_draws_from_its_law():
    draws = [
        pb.Partition.from_labels([i for *_, i in sorted(elements(story[-1].right))[:3]])
        for seed in range(40)
        for (name, _), story in explorers.sieve(rng=seed).stories.items()
        if name == "all 1/4"
    ]
    right, wrong = (pb.ResidualAllocation(lambda i, w=w: w) for w in (F(1, 4), F(2, 3)))
    checks.simulated("the sieve", draws, right.distribution(3), nearby=wrong.distribution(3))
