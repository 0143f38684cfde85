"""Ueno's cores: the generator's search, and the figures that tower128 is held to."""

from dataclasses import replace

import pytest

from slicecrypt.check import check
from slicecrypt.dev.gen.aes_field import SBOX, multiply
from slicecrypt.dev.gen.tower_field import search
from slicecrypt.route.published import Lookup
from slicecrypt.rtl import catalogue


def test_tower128_gives_a_megabit_per_slice_without_block_ram():
    core = catalogue.find("tower128")
    cycles = max(timing.cycles_per_block for timing in check(core).timings)
    figures = Lookup(estimate=True).core(core)
    assert cycles <= 11
    assert figures.bram36 == 0
    assert 128 * figures.fmax_mhz / cycles / figures.slices >= 1.0


@pytest.mark.parametrize("decrypt", [False, True])
def test_the_offset_search_finds_lighter_matrices(decrypt):
    plain, offset = search(decrypt, use_offset=False), search(decrypt, use_offset=True)
    assert plain.offset == 1
    assert offset.weight(decrypt) < plain.weight(decrypt)


def test_the_merged_maps_carry_the_offset_through_subbytes():
    choice = search(decrypt=True, use_offset=True)
    tower, maps = choice.tower, choice.maps
    for byte in range(1, 256):
        element = tower.to_aes[maps["to_tower"](byte)]
        code = tower.from_aes[next(x for x in range(256) if multiply(x, element) == 1)]
        redundant = (code >> 4) << 6 | (code & 15) << 1
        assert maps["from_tower"](maps["phi"](redundant)) == SBOX[byte]


@pytest.mark.slow
def test_the_core_without_the_offset_is_still_aes():
    core = catalogue.find("tower128")
    assert check(replace(core, parameters={**core.parameters, "OFFSET": 0})).blocks > 0
