"""What a user really builds stays small and fast, by the saved route of today's sources."""

from slicecrypt.route.published import Lookup
from slicecrypt.rtl import catalogue, shell


def test_the_smallest_peripheral_round_duo32():
    entry = Lookup().entry(shell.peripheral_design(catalogue.find("duo32")))
    assert entry and entry.routed, "its sources have changed: run `make compare`"
    assert entry.routed.slices <= 151
    assert entry.routed.fmax_mhz >= 180
