"""Laws of partially exchangeable partitions, one family to a module."""
