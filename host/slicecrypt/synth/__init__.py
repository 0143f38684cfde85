"""Area and clock from a Yosys netlist, with no vendor tool. docs/estimates.md has the method."""

import json
from collections.abc import Callable
from dataclasses import replace
from functools import cache, partial
from pathlib import Path

from slicecrypt.rtl import yosys
from slicecrypt.rtl.catalogue import Core, find
from slicecrypt.rtl.design import Design
from slicecrypt.support import tools
from slicecrypt.support.cache import cached, digest
from slicecrypt.support.errors import unknown_name
from slicecrypt.synth import asic, ecp5, libraries, xilinx
from slicecrypt.synth.figures import Figures, ModuleArea, Step
from slicecrypt.synth.mapping import NETLIST, mapped, xilinx_flow
from slicecrypt.synth.names import Names
from slicecrypt.synth.netlist import Netlist

__all__ = ["FAMILIES", "Figures", "ModuleArea", "Step", "netlist_verilog", "synthesize"]

FAMILIES = ("xc7", "xc6s", "xc3s", "ecp5", "asic")


def synthesize(
    design: Design | Core | str, family: str = "xc7", library: str | Path = libraries.DEFAULT
) -> Figures:
    """The design's figures, from the cache if they are there.

    For `asic`, `library` is the name of a built-in one, or the Path of a Liberty file.
    """
    design = design if isinstance(design, Design) else find(design).design
    if family not in FAMILIES:
        raise unknown_name("family", family, FAMILIES)
    measure: Callable[[Netlist, Names], Figures]
    router = ""
    if family == "asic":
        cells = libraries.load(library)
        folder = mapped(design, asic.flow(design.top, cells))
        measure = partial(asic.measure, library=cells)
    elif family == "ecp5":
        router = ecp5.router_version()
        folder = mapped(design, ecp5.flow(design.top))
        measure = partial(ecp5.measure, source=folder / NETLIST)
    else:
        folder = mapped(design, xilinx_flow(design.top, family))
        measure = partial(xilinx.measure, family=family)

    def build(out: Path) -> None:
        netlist = Netlist.read(folder / NETLIST)
        figures = measure(netlist, Names(netlist, folder))
        figures = replace(figures, tools={"yosys": tools.version("yosys"), **figures.tools})
        (out / "figures.json").write_text(json.dumps(figures.as_json()), encoding="utf-8")

    saved = cached("figures", digest(folder.name, router, _method()), build) / "figures.json"
    return replace(Figures.from_json(json.loads(saved.read_bytes())), netlist=folder / NETLIST)


def netlist_verilog(design: Design, family: str = "xc7", *, map_memories: bool = True) -> Path:
    """The design as one module of Xilinx primitives, to simulate with Yosys' xilinx/cells_sim.v.

    That file has no model of a block RAM. Without `map_memories`, memories stay Verilog arrays.
    """
    flow = xilinx_flow(design.top, family)
    if not map_memories:
        command = flow.mapping[0].partition(" -run ")[0]
        steps = (f"{command} -run prepare:map_memory", "opt -full", f"{command} -run fine:")
        flow = replace(flow, mapping=steps, defines={})
    source = mapped(design, flow) / NETLIST

    def build(folder: Path) -> None:
        (folder / NETLIST).write_bytes(source.read_bytes())
        # Whole vectors would look like combinational loops to a simulator.
        yosys.run(folder, [f"read_json {NETLIST}", "splitnets", "write_verilog -noattr netlist.v"])
        (folder / NETLIST).unlink()

    return cached("netlist-verilog", digest(source.parent.name, _method()), build) / "netlist.v"


@cache
def _method() -> str:
    """A hash of this package, so that no cached figure outlives the code that worked it out."""
    return digest(*(path.read_bytes() for path in sorted(Path(__file__).parent.glob("*.py"))))
