"""What a user really builds stays small, by the estimate for Artix-7 -1."""

import pytest

from slicecrypt.rtl import catalogue, shell
from slicecrypt.synth import synthesize


@pytest.mark.parametrize(("name", "most"), [("duo32", 200), ("tap8", 170)])
def test_the_smallest_peripheral_is_small(name, most):
    assert synthesize(shell.peripheral_design(catalogue.find(name))).slices <= most
