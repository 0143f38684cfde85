"""Known answers on synthesized xc7 netlists, in Icarus with Yosys' models of the primitives."""

import re
from dataclasses import replace

import pytest
from primitives import xilinx_models

from slicecrypt.check import check
from slicecrypt.rtl import catalogue
from slicecrypt.rtl.design import Design
from slicecrypt.support.errors import CheckError
from slicecrypt.synth import netlist_verilog, synthesize

CORES = catalogue.load()
QUICK = ("tap8", "quark8", "ttable32")
#: Those that lean on what synthesis infers or must leave alone: LUT RAM, shift registers and kept modules.
SLOW = ("ring128_enc", "ring128_chain", "ring32", "duo32_fast", "ttable128_enc", "wang8")


def netlist(core):
    """Yosys has no model of a block RAM, so a core that needs one keeps its memories as arrays."""
    lut_only = synthesize(core.design).bram36 == 0
    return Design(core.top, (netlist_verilog(core.design, map_memories=lut_only), xilinx_models()))


@pytest.mark.parametrize("name", [*QUICK, *(pytest.param(name, marks=pytest.mark.slow) for name in SLOW)])
def test_the_netlist_gives_the_known_answers(name):
    core = CORES[name]
    design = netlist(core)
    assert "FDRE" in design.files[0].read_text()
    assert check(core, netlist=design).blocks == 2 * len(core.key_bits) * (1 + core.decrypt)


def test_one_wrong_lut_in_a_netlist_is_caught(tmp_path):
    core = CORES["tap8"]
    design = netlist(core)
    text = design.files[0].read_text()
    # The LUT that is hardest to write in few digits holds a quarter of an S-box bit.
    table = max(re.findall(r"\.INIT\(64'h(\w{16})\)", text), key=lambda digits: len(set(digits)))
    broken = tmp_path / "netlist.v"
    broken.write_text(text.replace(table, f"{int(table, 16) ^ (1 << 64) - 1:016x}", 1))
    with pytest.raises(CheckError, match="expected"):
        check(core, netlist=replace(design, files=(broken, *design.files[1:])))
