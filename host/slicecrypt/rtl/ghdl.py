"""One VHDL entity as Verilog, through GHDL's synthesis."""

import re
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from slicecrypt.rtl.staging import Staged
from slicecrypt.support import tools
from slicecrypt.support.cache import cached, digest
from slicecrypt.support.errors import InputError, ToolError

SUFFIXES = (".vhd", ".vhdl")
_OPTIONS = ("--std=08", "-fsynopsys", "-frelaxed", "--no-formal")
_MODULE = re.compile(r"^module (\w+).*?^endmodule\n", re.MULTILINE | re.DOTALL)

#: Fine as names in VHDL, but keywords in Verilog or SystemVerilog. GHDL would print them bare.
_KEYWORDS = (
    "always assign automatic before bind bins break buf byte cell chandle checker class clocking config "
    "const continue cross design disable dist do edge enum event expect export extern final forever fork "
    "global import include initial input inside instance int interface join large let local logic matches "
    "medium module negedge output packed posedge primitive priority program rand ref reg repeat small "
    "soft static strong struct super table tagged task this tri union unique var virtual void wand weak "
    "wire wor"
)
_KEYWORD = re.compile(rf"(?<![\w'])({_KEYWORDS.replace(' ', '|')})\b", re.IGNORECASE)
_MARK = "_v0keyword"


def convert(entity: str, staged: Staged, generics: Sequence[str], kept: Sequence[str]) -> Path:
    """A file with the entity and all below it. `generics` are NAME=VALUE."""
    sources = [source for source in staged.sources if source.lower().endswith(SUFFIXES)]
    arguments = [*_OPTIONS, *(f"-g{generic}" for generic in generics), *sources, "-e", entity]

    def build(folder: Path) -> None:
        def netlist(language: str) -> str:
            done = tools.run(["ghdl", "--synth", f"--out={language}", *arguments], cwd=folder, check=False)
            if done.returncode:
                faults = re.findall(r"^\S+:\d+:\d+:(?!warning|note).*$", done.stdout, re.MULTILINE)
                message = faults[0] if faults else tools.first_error(done.stdout)
                raise InputError(f"ghdl: {staged.with_real_paths(message.replace(_MARK, ''))}")
            return done.stdout

        marked = {name: _KEYWORD.sub(rf"\1{_MARK}", text) for name, text in staged.texts.items()}
        replace(staged, texts=marked).write(folder)
        text = "".join(module[0] for module in _MODULE.finditer(netlist("verilog")))
        text = _with_tables(_repaired(re.sub(r" */\*.*?\*/\n?", "", text), netlist("vhdl")))
        text = re.sub(rf"\b(\w+){_MARK}(?![\w$])", r"\\\1 ", _renamed(text, entity, kept))
        (folder / f"{entity}.v").write_text(text.replace(_MARK, ""), encoding="utf-8")

    key = digest(tools.version("ghdl"), staged.fingerprint(), *arguments, *kept, Path(__file__).read_bytes())
    return cached("hdl", key, build) / f"{entity}.v"


def _repaired(verilog: str, vhdl: str) -> str:
    """Mends the Verilog of GHDL 2, which would otherwise be another circuit.

    It prints wide constants as strings, shifts signed numbers as unsigned ones, and leaves out each
    `when others`. The same netlist, printed as VHDL, still has those.
    """
    others = dict(re.findall(r"with \S+ select (\w+) <=[^;]*?\n +([^\n]+) when others;", vhdl))

    def with_default(case: re.Match[str]) -> str:
        target = re.search(r": (\w+) <?= ", case[1])
        if "default:" in case[1] or not target:
            return case[0]
        if target[1] not in others:
            raise ToolError(f"ghdl {tools.version('ghdl')} left a case statement open; try a later GHDL")
        value = re.sub(r"^\((\d+) downto 0 => '(.)'\)$", r"{\1 + 1{1'b\2}}", others[target[1]])
        value = re.sub(r"^'(.)'$", r'"\1"', value).removeprefix("wrap_")
        return f"{case[1]}      default: {target[1]} <= {value};\n    endcase"

    verilog = re.sub(r"(    case \(.*?\n)    endcase", with_default, verilog, flags=re.DOTALL)
    verilog = re.sub(r"(\$signed\(\S+\)) >> ", r"\1 >>> ", verilog)
    return re.sub(r'"([01XZ]+)"', lambda bits: f"{len(bits[1])}'b{bits[1]}", verilog)


def _with_tables(verilog: str) -> str:
    """GHDL gives each choice of a case statement a comparator. This puts the choices back in the case.

    Yosys can then see a table in it, and that a `when others => null` that is never reached is no latch.
    """
    equals = {n: (a, b) for n, a, b in re.findall(r"assign (n\d+_o) = (\w+) == (\d+'b[01]+);", verilog)}
    joins = dict(re.findall(r"assign (n\d+_o) = \{([\w, ]+)\};", verilog))

    def table(case: re.Match[str]) -> str:
        choices = [equals.get(net, ("", "")) for net in joins.get(case[1], "").split(", ")]
        subject, labels = choices[0][0], re.findall(r"^ +\d+'b([01]+):", case[2], re.MULTILINE)
        if not subject or any(net != subject for net, _ in choices) or any(n.count("1") != 1 for n in labels):
            return case[0]
        body = re.sub(r"\d+'b([01]+):", lambda one_hot: f"{choices[one_hot[1].index('1')][1]}:", case[2])
        if len(labels) == 2 ** int(choices[0][1].partition("'")[0]):
            body = re.sub(r" +default: .*\n", "", body)
        return f"    case ({subject})\n{body}    endcase"

    return re.sub(r"    case \((\w+)\)\n(.*?)    endcase", table, verilog, flags=re.DOTALL)


def _renamed(text: str, entity: str, kept: Sequence[str]) -> str:
    """Inner modules get the entity's name too, so that those of two entities can't clash."""
    for module in _MODULE.findall(text):
        name = entity if module.lower() == entity.lower() else f"{module}${entity}"
        # GHDL adds the values of an entity's generics to its name.
        keep = any(
            re.fullmatch(rf"{k}(_\d+|_[0-9a-f]{{40}})*", module.replace(_MARK, ""), re.IGNORECASE)
            for k in kept
        )
        header = f"{'(* keep_hierarchy *) ' if keep else ''}module {name}"
        text = re.sub(rf"^module {module}$", header, text, flags=re.MULTILINE)
        text = re.sub(rf"^  {module}(?= \w+ \()", f"  {name}", text, flags=re.MULTILINE)
    return text
