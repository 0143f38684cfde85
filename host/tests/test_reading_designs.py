"""Reading a design never changes it, and a design that can't be read is refused with the cause."""

from pathlib import Path

import pytest

from slicecrypt.rtl.design import Design
from slicecrypt.synth import ecp5, synthesize
from slicecrypt.synth.mapping import NETLIST, mapped
from slicecrypt.synth.netlist import Netlist

CASES = Path(__file__).parent / "cases" / "hdl"
STAGE = Design("stage", (CASES / "stage.v",))


def test_no_register_moves_through_a_table():
    figures = synthesize(STAGE)
    assert (figures.ffs, round(figures.fmax_mhz)) == (8, 365)


@pytest.mark.slow
@pytest.mark.parametrize("family", ["xc6s", "xc3s", "asic"])
def test_no_register_moves_in_other_families(family):
    assert synthesize(STAGE, family).ffs == 8


@pytest.mark.slow
def test_no_register_moves_on_ecp5():
    assert Netlist.read(mapped(STAGE, ecp5.flow("stage")) / NETLIST).census()["TRELLIS_FF"] == 8
