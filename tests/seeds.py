"""How many seeds a random test is run with."""

import pytest


def seeds(usual, *, long):
    """Gives `long` seeds for a test's parameter. Only the first `usual` of them are run without `--long`."""
    return [*range(usual), *(pytest.param(seed, marks=pytest.mark.long) for seed in range(usual, long))]
