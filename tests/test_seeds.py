"""A seed goes on giving the same draw, so that a handout made with it stays right.

These checksums say nothing of whether a law is right: the pages and test_sampling.py test that.
They notice a change in how a sampler uses its random numbers, which belongs in the changelog.
"""

import zlib

import numpy as np
import pytest

import partbook as pb

NAMES = {
    **vars(pb),
    "law": pb.PitmanYor(0.6, 5),
    "fisher": pb.PitmanYor(-0.5, 20),
    "box": pb.Paintbox([0.1, 0.35, 0.004, 0.2, 0.0007]),
    "sieve": pb.ResidualAllocation(lambda i: pb.Beta(0.5, i) if i % 3 else 0.01),
    "mixture": pb.Mixture([pb.Ewens(1), pb.Paintbox([0.5]), pb.Ewens(9)], [0.2, 0.3, 0.5]),
    "finite": pb.FiniteLaw({(2, 1, 4): 1 / 12, (4, 3): 1 / 40}),
}

CHECKSUMS = {
    "law.sample_labels(50, 2, rng=rng)": 0xDB4B2940,
    "law.sample_labels(2000, 40, rng=rng)": 0x07B34570,
    "law.sample_labels(3000, rng=rng)": 0x28EA1E7F,
    "law.sample_labels(70_001, rng=rng)": 0x5078AD2A,
    "Ewens(2).sample_labels(70_001, rng=rng)": 0xDAF61C52,
    "Ewens(250).sample_labels(70_001, rng=rng)": 0x37B28FED,
    "Ewens(500).sample_labels(140_001, rng=rng)": 0x58E34D5F,
    "PitmanYor(0.8, 50).sample_labels(4_200_000, rng=rng)": 0x20A1D905,
    "law.sample_labels(5, 40_000, rng=rng)": 0xE44E8E10,
    "law.sample_sizes(10**5, rng=rng)": 0x2F7C2EAC,
    "law.sample_frequencies(5, rng=rng)": 0xA011DC17,
    "fisher.sample_labels(60, 100, rng=rng)": 0x9624C138,
    "fisher.sample_labels(5000, rng=rng)": 0x9D80397B,
    "box.sample_labels(100, 5, rng=rng)": 0x2470F768,
    "box.sample_labels(3000, 2, rng=rng)": 0xA0EBE2F5,
    "box.sample_sizes(10**4, rng=rng)": 0xBDFDBCDC,
    "box.sample_frequencies(4, 12_000, rng=rng)": 0x4E47C5FB,
    "sieve.sample_labels(500, 3, rng=rng)": 0x491BFD7E,
    "sieve.sample_sizes(1000, rng=rng)": 0xE42865D5,
    "mixture.sample_labels(20, 50, rng=rng)": 0xB7EDDB11,
    "mixture.sample_frequencies(3, 50, rng=rng)": 0x8FB85D9D,
    "mixture.sample_sizes(100, rng=rng)": 0x34452D6F,
    "finite.sample_labels(7, 20, rng=rng)": 0xB78E22B8,
    "finite.sample_labels(7, 200, rng=rng)": 0x498F2D6D,
    "size_biased_order(range(20), rng=rng)": 0x46B3B294,
    "sample_given_sizes([5, 1, 9], rng=rng).labels": 0x18A8AFBB,
    "sample_given_blocks(40, 7, rng=rng)": 0x725463C0,
    "sample_given_blocks(5000, 30, 200, alpha=0.7, rng=rng)": 0x1135346E,
    "sample_given_blocks(20_050, 20_000, 51, rng=rng)": 0x70ABB6AE,
}


@pytest.mark.parametrize("call", CHECKSUMS)
def test_a_seeded_draw_is_unchanged(call):
    """The generator must be left as it was too, or every later draw of a notebook would change."""
    rng = np.random.default_rng(1995)
    draw = eval(call, NAMES | {"rng": rng})
    values = np.append(draw, rng.random()).round(6).astype("<f8")
    assert zlib.crc32(values.tobytes()) == CHECKSUMS[call]
