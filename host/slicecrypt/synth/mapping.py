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


@dataclass(frozen=True)
class Flow:
    begin: tuple[str, ...]  #: reads the primitives and checks the hierarchy
    mapping: tuple[str, ...]
    defines: Mapping[str, int] = field(default_factory=dict)
    files: Mapping[str, str] = field(default_factory=dict)  #: text that the commands read, by name
    finish: tuple[str, ...] = ()  #: run on the flat netlist


def xilinx_flow(top: str, family: str, options: str = "") -> Flow:
    command = f"synth_xilinx -top {top} -family {family} -flatten -noiopad {options}".rstrip()
    if family == "xc3s":  # Yosys infers no SRL16 there, so the RTL has to instantiate it
        return Flow((f"{command} -run :prepare",), (f"{command} -run prepare:",), {"SLICECRYPT_XC3S": 1})
    return Flow((f"{command} -abc9 -run :prepare",), (f"{command} -abc9 -run prepare:",))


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
