"""What a user really builds stays small, by the estimate for Artix-7 -1."""

import pytest

from slicecrypt.rtl import catalogue, shell
from slicecrypt.synth import synthesize


@pytest.mark.parametrize(("name", "most"), [("duo32", 200), ("tap8", 170)])
def test_the_smallest_peripheral_is_small(name, most):
    assert synthesize(shell.peripheral_design(catalogue.find(name))).slices <= most


@pytest.mark.slow
def test_gcm_on_stream128_gives_8_mbps_a_slice():
    figures = synthesize(shell.engine_design(catalogue.find("stream128"), ["gcm"]))
    assert 128 * figures.fmax_mhz / figures.slices_with_bram >= 8
