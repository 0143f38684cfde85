"""The shell keeps up with our own cores, and stays small. Clocks are estimates for Artix-7 -1."""

import pytest

from slicecrypt.rtl import catalogue, shell
from slicecrypt.synth import synthesize

OURS = [name for name, core in catalogue.load().items() if core.source == "slicecrypt"]


def quick(*names):
    return [name if name in names else pytest.param(name, marks=pytest.mark.slow) for name in OURS]


def board(name):
    return synthesize(shell.board_design(catalogue.find(name), "arty_a7_35", 200_000_000))


@pytest.mark.parametrize("name", quick("ring128_enc", "duo32"))
def test_core_and_engine_reach_80_percent_of_the_cores_clock(name):
    core = catalogue.find(name)
    alone, together = synthesize(core.design), synthesize(shell.engine_design(core))
    print(f"{name}: {together.fmax_mhz} of {alone.fmax_mhz} MHz")
    assert together.fmax_mhz >= 0.8 * alone.fmax_mhz


@pytest.mark.parametrize("name", quick("ring128_cbc"))
def test_the_whole_board_reaches_200_mhz_and_fits_an_xc7a35t(name):
    figures = board(name)
    print(f"{name}: {figures.fmax_mhz} MHz, {figures.luts} LUTs, {figures.slices} slices")
    assert figures.fmax_mhz >= 200
    assert figures.luts <= 20_800 and figures.slices <= 5_200 and figures.bram36 <= 50


def test_the_shell_around_ttable32_is_at_most_1500_luts():
    luts = board("ttable32").luts - synthesize(catalogue.find("ttable32").design).luts
    print(f"{luts} LUTs")
    assert luts <= 1500
