"""What keeps the package fast, tested without a clock: the memory held and the method chosen."""

import tracemalloc
from unittest import mock

import numpy as np
import pytest

import partbook as pb
from partbook.laws import block_counts, finite
from partbook.sampling import seating, sticks
from tests.examples import laws

LAWS = laws()


def peak_bytes(call):
    tracemalloc.start()
    try:
        call()
        return tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()


@pytest.mark.parametrize(
    ("name", "n", "size"),
    [
        ("Ewens", 10**6, 1),
        ("mixture", 10**6, 1),
        ("all dust", 2 * 10**7, 1),
        ("paintbox with dust", 2 * 10**7, 1),
        ("paintbox", 100, 20_000),
        ("fixed", 100, 20_000),
        ("Ewens", 100, 20_000),
    ],
)
def test_labels_need_little_memory_beyond_the_result(name, n, size):
    assert peak_bytes(lambda: LAWS[name].sample_labels(n, size, rng=0)) < 1.5 * 8 * n * size


def test_simulated_tests_hold_few_draws_at_a_time():
    counts = [3] * 1000 + [1] * 1000
    pb.neutrality_test(counts, draws=1, rng=0)  # The first call also imports.
    assert peak_bytes(lambda: pb.neutrality_test(counts, draws=4000, rng=0)) < 150e6


@pytest.mark.parametrize(
    ("n", "size", "module", "name"),
    [
        (100, 1, sticks, "walk"),
        (101, 1, sticks, "_fill_rows"),
        (2999, 99, sticks, "_fill_rows"),
        (3000, 1, sticks, "fill_row"),
        (2, 100, seating, "sample_labels"),
        (20_000, 100, seating, "sample_labels"),
        (20_001, 100, sticks, "fill_row"),
    ],
)
def test_the_documented_sampler_runs(n, size, module, name):
    with mock.patch.object(module, name, wraps=getattr(module, name)) as spy:
        pb.Ewens(1).sample_labels(n, size, rng=0)
    assert spy.called


def test_a_finite_law_runs_the_chain_only_for_a_large_batch():
    for size, calls in (8, 8), (1000, 0):
        with mock.patch.object(finite, "sample_given_sizes", wraps=pb.sample_given_sizes) as spy:
            LAWS["finite"].sample_labels(7, size, rng=0)
        assert spy.call_count == calls


def test_the_table_settles_nearly_every_label():
    rng, labels = mock.Mock(wraps=np.random.default_rng(0)), np.empty(10**6, dtype=np.int64)
    sticks.fill_row(labels, pb.PitmanYor(0.5, 10), rng)
    searched = sum(call.args[0][1] for call in rng.random.call_args_list)
    assert 0 < searched < len(labels) / 10


@pytest.mark.parametrize("least", range(1, 18))
def test_the_recurrence_works_on_whole_cache_lines(least):
    rows = block_counts._aligned_rows(3, least)
    assert rows.shape[1] >= least and [row.ctypes.data % 64 for row in rows] == [0] * 3
