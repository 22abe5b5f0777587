"""The shared pictures draw the numbers that they are given."""

from fractions import Fraction as F

import matplotlib.pyplot as plt
import numpy as np
import pytest
from matplotlib.colors import to_hex
from matplotlib.patches import Arc, Circle

import partbook as pb
from partbook import plots

P = pb.Partition.from_labels("abacab")


@pytest.fixture(autouse=True)
def _close():
    yield
    plt.close("all")


def test_a_block_keeps_its_colour():
    ax = plots.arcs(P)
    discs = {int(c.center[0]): to_hex(c.get_facecolor()) for c in ax.patches if type(c) is Circle}
    assert [discs[i].upper() for i in range(1, 7)] == [plots.PALETTE[j] for j in P.labels]
    assert [a.width for a in ax.patches if type(a) is Arc] == [2, 2, 4]
    texts = [text.get_text() for text in plots.tables(P).texts]
    assert texts == ["$A_{1}$", "1", "3", "5", "$A_{2}$", "2", "6", "$A_{3}$", "4"]


def test_stick():
    bars = plots.stick([F(1, 2), F(1, 8)]).patches
    assert [(b.get_x(), b.get_width()) for b in bars] == [(0, 0.5), (0.5, 0.125), (0.625, 0.375)]


def test_compare_keeps_text_as_text():
    ax = plots.compare({r"$\nope$": 0.5, "b": 0.5}, [r"$\nope$", "b", "b", "b"])
    ax.figure.canvas.draw()
    assert ax.lines[0].get_ydata().tolist() == [0.25, 0.75]


def test_running_frequencies():
    q = pb.Partition.from_labels("abbb")
    for ranked, top in [(False, [1, 1 / 2, 1 / 3, 1 / 4]), (True, [1, 1 / 2, 2 / 3, 3 / 4])]:
        ax = plots.running_frequencies(q, 3, ranked=ranked)
        np.testing.assert_allclose(ax.lines[0].get_ydata(), top)


def test_composition_graph():
    ax = plots.composition_graph(3, flow=lambda a, b: F(len(b), 10))
    assert [t.get_text() for t in ax.texts][3:] == ["(3)", "(2,1)", "(1,2)", "(1,1,1)"]
    assert [line.get_linewidth() for line in ax.lines] == [1, 2, 1, 2, 2, 2, 3]


def test_compare_takes_rows_of_labels():
    ax = plots.compare(pb.Ewens(1).distribution(2), np.array([[0, 0], [0, 1], [0, 1], [0, 1]]))
    assert ax.lines[0].get_ydata().tolist() == [0.25, 0.75]


def test_arrays_and_iterators_serve_as_lists():
    ax = plots.stick([0.5, 0.25], np.array(["a", "b"]), colors=np.array(["r", "g", "b"]))
    assert [text.get_text() for text in ax.texts] == ["a", "b", ""]
    assert to_hex(ax.patches[-1].get_facecolor()).upper() == plots.DUST
    ax = plots.gallery([pb.set_partitions(2)], np.array([[7, 8]]))
    assert [text.get_text() for text in ax.texts] == ["1", "2", "7", "1", "2", "8"]
    ax = plots.composition_graph(2, path=[[1], [2]])
    assert [line.get_linewidth() for line in ax.lines] == [3, 1.3]


@pytest.mark.parametrize(
    ("plot", "argument", "message"),
    [
        (plots.arcs, P.labels, "must be a Partition, not array"),
        (plots.tables, P.blocks, "must be a Partition"),
        (plots.gallery, [P], "for one row pass"),
        (plots.compare, [0.5, 0.5], "must map outcomes"),
        (plots.compare, {}, "at least 1, not 0"),
        (lambda masses: plots.stick(masses, colors=["r"]), [0.5, 0.5], "at least 2, not 1"),
    ],
)
def test_is_refused(plot, argument, message):
    with pytest.raises((TypeError, ValueError), match=message):
        plot(argument)
