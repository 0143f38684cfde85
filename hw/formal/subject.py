"""What a proof is about: a design, with properties added to a copy of its sources, as a flat netlist."""

import tempfile
from collections.abc import Sequence
from dataclasses import dataclass, replace
from fnmatch import fnmatch
from pathlib import Path

from slicecrypt.rtl import yosys
from slicecrypt.rtl.design import Design, read_source
from slicecrypt.rtl.staging import Staged, stage
from slicecrypt.support import tools
from slicecrypt.support.cache import digest
from slicecrypt.synth.netlist import Netlist

PROPERTIES = Path(__file__).with_name("properties")


@dataclass(frozen=True)
class Edit:
    """A change to the copy of one module. `old` must stand there exactly once."""

    module: str
    old: str
    new: str


def bind(module: str, properties: str) -> Edit:
    """Puts a file of properties inside a module, where they see its parameters and signals."""
    return Edit(module, "endmodule", f"{read_source(PROPERTIES / properties)}endmodule")


def cut(module: str, instance: str) -> str:
    """The command that lets an instance's outputs be anything, in any cycle."""
    return f"cutpoint -noscopeinfo {module}/{instance}"


@dataclass(frozen=True)
class Subject:
    design: Design
    edits: tuple[Edit, ...] = ()
    commands: tuple[str, ...] = ()  #: for Yosys, before the design is flattened
    assumed: str = ""  #: a pattern: these assertions are assumed here, and another proof has to prove them

    def edited(self, module: str, old: str, new: str) -> "Subject":
        return replace(self, edits=(Edit(module, old, new), *self.edits))

    def fingerprint(self) -> str:
        settings = repr((self.design.top, dict(self.design.parameters), self.commands, self.assumed))
        return digest(tools.version("yosys"), self._staged().fingerprint(), settings)

    def netlist(self, finish: Sequence[str] = ()) -> Netlist:
        """Nothing is optimised, since an optimiser may pick a value for what is undefined."""
        staged = self._staged()
        read, hierarchy = yosys.elaborate(self.design, staged)
        script = [
            read.replace("read_verilog", "read_verilog -formal"),
            hierarchy,
            "hierarchy -check",
            "proc -norom",
            "chformal -lower",
            *self.commands,
            "setattr -mod -unset keep_hierarchy",
            "flatten",
            "memory_collect",
            "opt_clean",
            *finish,
            "write_json netlist.json",
        ]
        with tempfile.TemporaryDirectory() as scratch:
            staged.write(Path(scratch))
            yosys.run(Path(scratch), script, staged)
            netlist = Netlist.read(Path(scratch) / "netlist.json")
        for cell in netlist.cells:
            if cell.type == "$assert" and fnmatch(cell.name, self.assumed):
                cell.type = "$assume"
        return netlist

    def _staged(self) -> Staged:
        staged = stage(self.design)
        texts = dict(staged.texts)
        for edit in self.edits:
            name = f"{edit.module}.v"
            if texts[name].count(edit.old) != 1:
                raise ValueError(f"{name} holds {edit.old!r} {texts[name].count(edit.old)} times, not once")
            texts[name] = texts[name].replace(edit.old, edit.new)
        return replace(staged, texts=texts)
