"""Runs a Yosys flow on a design, and keeps the flat netlist in the cache."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path

from slicecrypt.rtl import yosys
from slicecrypt.rtl.design import Design
from slicecrypt.rtl.hdl import as_verilog
from slicecrypt.rtl.staging import stage
from slicecrypt.support import tools
from slicecrypt.support.cache import cached, digest
from slicecrypt.support.errors import unknown_name
from slicecrypt.synth.names import NOTE_NAMES, source_name

NETLIST = "netlist.json"
MOSTLY_CONTROL = ("slicecrypt_packets", "slicecrypt_axis", "slicecrypt_axil", "slicecrypt_top")
#: For ABC: a LUT's inputs, its area as Yosys has it, and its delay with a wire in ps. The wide ones, which
#: take several LUTs and pack badly, count as two levels, so only tables get them.
_LEVELS = "levels.lut"
_LEVEL_COSTS = "1 1 1500\n2 2 1500\n3 3 1500\n4 3 1500\n5 3 1500\n6 5 1500\n7 10 3000\n8 20 3000\n"
#: The first `&if` balances the logic, and the second, by `-t`, maps each output for its own least delay.
_LEVEL_SCRIPT = "&scorr;&sweep;&dc2;&dch -f;&if -g -K 6 -C 16;&st;&dch -f;&if -C 32 -t"


@dataclass(frozen=True)
class Flow:
    begin: tuple[str, ...]  #: reads the primitives and checks the hierarchy
    mapping: tuple[str, ...]
    defines: Mapping[str, int] = field(default_factory=dict)
    files: Mapping[str, str] = field(default_factory=dict)  #: text that the commands read, by name
    finish: tuple[str, ...] = ()  #: run on the flat netlist


def registers_in_place(trial: str) -> tuple[str, ...]:
    """Commands that keep Yosys from moving a register from a table's address to its output.

    Yosys takes the register into the table, in case it becomes a block RAM, and puts it back on the wrong
    side if it does not. So `trial` maps the memories of a copy, and a table that it leaves is made logic now.
    """
    return (
        "memory_collect",
        "design -save before_trial",
        trial,
        "select -write logic_tables.txt t:$mem_v2 r:WR_PORTS=0 %i",
        "design -load before_trial",
        "select -read logic_tables.txt",
        "select -set logic_tables %",
        "select -clear",
        "memory_map t:$*dff* %co2:+[Q,RD_ADDR] @logic_tables %i",
    )


def family_macros(family: str) -> dict[str, int]:
    """What makes the RTL instantiate those primitives of a family that are not inferred."""
    return {f"SLICECRYPT_{family.upper()}": 1} if family in ("xc3s", "xc7") else {}


def few_levels(top: str) -> tuple[str, ...]:
    """Commands that map each signal of the top module in as few levels of LUTs as it can have.

    ABC's own script lets every path grow as long as the longest, to save LUTs, and takes a chain of small
    LUTs to be quick. That suits a datapath, and not control logic. Kept modules are left to it.
    """
    return (
        "opt_expr -mux_undef -noclkinv",
        "read_verilog -icells -lib -specify +/xilinx/abc9_model.v",
        f"setattr -mod -set blackbox 1 -set set_aside 1 * {top} %d",  # `abc9` ignores a selection
        f"abc9 -lut {_LEVELS} -script +{_LEVEL_SCRIPT.replace(' ', ',')}",
        "setattr -mod -unset blackbox =A:set_aside",
    )


def xilinx_flow(top: str, family: str, options: str = "") -> Flow:
    command = f"synth_xilinx -top {top} -family {family} -flatten -noiopad {options}".rstrip()
    command += "" if family == "xc3s" else " -abc9"
    control = top in MOSTLY_CONTROL and family == "xc7"
    mapping = (
        f"{command} -run prepare:map_dsp",
        *registers_in_place(f"{command} -run map_dsp:map_ffram"),
        f"{command} -run map_dsp:map_luts",
        *(few_levels(top) if control else ()),
        f"{command} -run map_luts:",
    )
    files = {_LEVELS: _LEVEL_COSTS} if control else {}
    return Flow((f"{command} -run :prepare",), mapping, family_macros(family), files)


def mapped(design: Design, flow: Flow) -> Path:
    """The cache folder that holds NETLIST and the notes that `Names` reads."""
    design = as_verilog(replace(design, defines={**flow.defines, **design.defines}))
    staged = stage(design)
    script = [
        *yosys.elaborate(design, staged),
        *flow.begin,
        "proc",
        *NOTE_NAMES,
        *(f"setattr -mod -set keep_hierarchy 1 {name} A:hdlname={name}" for name in design.keep),
        *flow.mapping,
        "setattr -mod -unset keep_hierarchy",
        "setattr -unset keep_hierarchy",
        "flatten",
        "opt_clean",
        *flow.finish,
        f"select {design.top}",
        f"write_json -selected {NETLIST}",
    ]

    def build(folder: Path) -> None:
        staged.write(folder)
        for name, text in flow.files.items():
            (folder / name).write_text(text, encoding="utf-8")
        yosys.run(folder, script, staged)
        ports = (folder / "inputs.txt").read_text(encoding="latin-1").splitlines()
        modules = {source_name(line.rpartition("/")[0]) for line in ports}
        for name in design.keep:
            if name not in modules:
                raise unknown_name("module to keep", name, modules)
        for name in (*staged.texts, *flow.files):
            (folder / name).unlink()

    key = digest(tools.version("yosys"), staged.fingerprint(), *script, *flow.files.values())
    return cached("netlist", key, build)
