"""Timings beside peers. They report, and never fail on a time."""
