"""The figures that the fast cores are made for. Only a core whose sources have changed is measured again."""

import pytest

from slicecrypt.compare.paces import Paces
from slicecrypt.route.published import Lookup
from slicecrypt.rtl import catalogue

CTR, CBC_ENCRYPT, CBC_DECRYPT = ("ctr", "encrypt"), ("cbc", "encrypt"), ("cbc", "decrypt")
OURS = [name for name, core in catalogue.load().items() if core.source.startswith("slicecrypt")]
PACES = Paces()


def area(name, family="xc7"):
    """The estimate, as the router may not be here."""
    return Lookup(family, estimate=True).core(catalogue.find(name))


def timings(name):
    return PACES.at_ports(catalogue.find(name))


def cycles(name, *cases):
    """AES-128's cycles a block in the slowest of these cases. Feedback needs the engine to be counted."""
    core = catalogue.find(name)
    paces = PACES.through_engine(core) if CBC_ENCRYPT in cases else timings(name)
    wanted = cases if CBC_ENCRYPT in cases else [("core", direction) for _, direction in cases]
    measured = {(pace.mode, pace.direction): pace.cycles_per_block for pace in paces if pace.key_bits == 128}
    return max(measured[case] for case in wanted)


def mbps_per_slice(name, *cases):
    return 128 * area(name).fmax_mhz / cycles(name, *cases) / area(name).slices


def test_ttable32_keeps_to_the_papers_cycles_and_area():
    assert cycles("ttable32", CTR, CBC_DECRYPT) == 44
    assert all(timing.key_setup_cycles <= 96 for timing in timings("ttable32"))
    assert area("ttable32").luts <= 293
    assert area("ttable32").bram36 <= 2.5
    assert mbps_per_slice("ttable32", CTR, CBC_DECRYPT) >= 5.5


@pytest.mark.parametrize("family", ["xc7", "xc6s", "xc3s"])
def test_ttable32_has_its_state_in_shift_register_luts_and_three_rams(family):
    cells = area("ttable32", family).cells
    assert cells["SRL16E"] == 32
    # On 7-series a RAM with two ports is 18 bits wide, so each T-table takes two.
    assert sum(n for cell, n in cells.items() if cell.startswith("RAMB")) == (5 if family == "xc7" else 3)


@pytest.mark.parametrize(
    ("name", "cases", "most_slices", "target"),
    [
        pytest.param("ring128_enc", [CTR], 500, 14, id="ctr"),
        pytest.param("ring128_chain", [CBC_ENCRYPT], 500, 8.5, id="cbc encryption"),
        pytest.param("ring128", [CTR, CBC_DECRYPT], 900, 7, id="both directions"),
        pytest.param("tower128_fast", [CTR, CBC_DECRYPT], 700, 5, id="tower field"),
        pytest.param("ring32", [CTR, CBC_DECRYPT], 190, 6, id="a column a cycle"),
    ],
)
def test_a_looped_core_reaches_its_throughput_per_slice(name, cases, most_slices, target):
    assert area(name).bram36 == 0
    assert area(name).slices <= most_slices
    assert mbps_per_slice(name, *cases) >= target


def test_the_unrolled_core_reaches_its_throughput_per_slice_and_leaves_room_in_an_xc7a35t():
    figures = area("stream128")
    assert figures.bram36 == 0
    assert figures.luts <= 20_800 - 3_000
    assert figures.ffs <= 41_600 - 6_000
    assert cycles("stream128", CTR) == 1
    assert mbps_per_slice("stream128", CTR) >= 21


def test_the_unrolled_core_with_key_slots_reaches_its_throughput_per_slice():
    assert area("stream128_long").bram36 == 0
    assert area("stream128_long").slices <= 3800
    assert cycles("stream128_long", CTR) == 1
    assert mbps_per_slice("stream128_long", CTR) >= 12.5


def test_interleaved_t_tables_reach_their_throughput_per_slice():
    assert area("duo32").bram36 <= 2.5
    assert mbps_per_slice("duo32", CTR, CBC_DECRYPT) >= 12


def test_full_width_t_tables_take_ten_cycles_four_rams_and_two_luts_a_bit_beside_their_keys():
    assert (cycles("ttable128_enc", CTR), area("ttable128_enc").bram36) == (10, 4)
    assert area("ttable128_enc").luts <= 540


def test_the_byte_wide_core_is_small_and_still_quick():
    assert area("tap8").bram36 == 0
    assert area("tap8").slices <= 52
    assert cycles("tap8", CTR) <= 256


@pytest.mark.parametrize("name", OURS)
def test_key_setup_takes_at_most_1000_cycles(name):
    assert max(timing.key_setup_cycles for timing in timings(name)) <= 1000


@pytest.mark.parametrize("name", ["ring128_long", "ring32", "duo32_long"])
def test_a_core_of_each_style_serves_every_key_size_in_both_directions(name):
    served = {(timing.key_bits, timing.direction) for timing in timings(name)}
    assert served == {(bits, way) for bits in (128, 192, 256) for way in ("encrypt", "decrypt")}
