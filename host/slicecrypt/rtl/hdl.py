"""SystemVerilog and VHDL, turned into the plain Verilog that every tool here reads."""

import re
from dataclasses import replace
from pathlib import Path

from slicecrypt.rtl import ghdl, yosys
from slicecrypt.rtl.design import COMMENT, Design, read_source
from slicecrypt.rtl.staging import Staged, stage
from slicecrypt.support import tools
from slicecrypt.support.cache import cached, digest
from slicecrypt.support.errors import unknown_name

SYSTEMVERILOG, VHDL = (".sv",), ghdl.SUFFIXES
_CONVERTED = "converted.v"
_SLANG_OPTIONS = (
    "--single-unit --best-effort-hierarchy --ignore-timing --ignore-assertions --timescale 1ns/1ps "
    "--allow-use-before-declare --relax-enum-conversions "
    "--threads 1"  # the WebAssembly build of Yosys has none
)
#: Yosys would write a table look-up as a tree of one-bit multiplexers, which is slow to simulate.
_INDEXED_SELECT = r"""
module \$bmux #(parameter WIDTH = 1, S_WIDTH = 1)
    (input [(WIDTH << S_WIDTH) - 1:0] A, input [S_WIDTH - 1:0] S, output [WIDTH - 1:0] Y);
    assign Y = A >> (WIDTH == 1 ? S : S * WIDTH);
endmodule
"""


def as_verilog(design: Design) -> Design:
    """The same design in plain Verilog; one that already is comes back unchanged.

    The language goes by the file's suffix. Conversion fixes the top's parameters, so use those of the
    result. Verilog may instantiate a VHDL entity, which then has its default generics.
    """
    if _files(design, VHDL):
        design = _from_vhdl(design)
    return _from_systemverilog(design) if _files(design, SYSTEMVERILOG) else design


def _files(design: Design, suffixes: tuple[str, ...]) -> tuple[Path, ...]:
    return tuple(path for path in design.files if path.suffix.lower() in suffixes)


def _converted(script: list[str], staged: Staged) -> Path:
    """Run a script that reads the sources, and write what it read as Verilog."""
    script = [*script, "opt_clean", "attrmap -remove src -remove hdlname -remove init_src"]
    script += ["attrmap -modattr -remove src -remove top -remove hdlname", f"write_verilog {_CONVERTED}"]

    def build(folder: Path) -> None:
        staged.write(folder)
        (folder / "select.v").write_text(_INDEXED_SELECT, encoding="utf-8")
        yosys.run(folder, script, staged, quiet=False)  # or the front end's errors are not shown

    return (
        cached("hdl", digest(tools.version("yosys"), staged.fingerprint(), _INDEXED_SELECT, *script), build)
        / _CONVERTED
    )


def _from_systemverilog(design: Design) -> Design:
    staged = stage(design)
    settings = "".join(f" -G {name}={yosys.constant(v)}" for name, v in sorted(design.parameters.items()))
    script = [
        f"read_slang {_SLANG_OPTIONS} --top {design.top}{settings} {' '.join(staged.sources)}",
        *(f"setattr -mod -set keep_hierarchy 1 {name}$*" for name in design.keep),
        "bwmuxmap",
        "techmap -map select.v",
    ]
    return Design(design.top, (_converted(script, staged),), keep=design.keep)


def _from_vhdl(design: Design) -> Design:
    vhdl = _files(design, VHDL)
    others = tuple(path for path in design.files if path not in vhdl)
    staged = stage(Design(design.top, vhdl, design.parameters, keep=design.keep))
    text = re.sub(r"--[^\n]*", "", "\n".join(staged.texts.values()))
    entities = {name.lower() for name in re.findall(r"\bentity\s+(\w+)\s+is\b", text, re.IGNORECASE)}
    if design.top.lower() in entities:
        wanted, generics, design = [design.top], design.parameters, replace(design, parameters={})
    else:
        verilog = COMMENT.sub("", "\n".join(map(read_source, others)))
        instances = re.findall(r"\b(\w+)\b(?=\s*#|\s+\w+\s*\()", verilog)
        wanted, generics = [name for name in dict.fromkeys(instances) if name.lower() in entities], {}
        if not others:
            raise unknown_name("entity", design.top, entities)
    settings = [f"{name}={value}" for name, value in sorted(generics.items())]
    kept = [name for name in design.keep if name.lower() in entities]
    files = (ghdl.convert(name, staged, settings, kept) for name in wanted)
    return replace(design, files=(*others, *files), keep=tuple(n for n in design.keep if n not in kept))
