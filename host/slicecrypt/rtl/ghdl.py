"""One VHDL entity as Verilog, through GHDL's synthesis."""

import re
from collections.abc import Sequence
from pathlib import Path

from slicecrypt.rtl import unisim
from slicecrypt.rtl.staging import Staged
from slicecrypt.support import tools
from slicecrypt.support.cache import cached, digest
from slicecrypt.support.errors import InputError, ToolError

SUFFIXES = (".vhd", ".vhdl")
_OPTIONS = ("--std=08", "-fsynopsys", "-frelaxed", "--no-formal")
_MODULE = re.compile(r"^module (\w+).*?^endmodule\n", re.MULTILINE | re.DOTALL)

#: Fine as names in VHDL, but keywords in Verilog or SystemVerilog. GHDL prints them bare.
_KEYWORDS = (
    "always assign automatic before bind bins bit break buf byte casex casez cell chandle checker class "
    "clocking cmos config const constraint continue cross deassign design disable dist do edge enum event "
    "eventually expect export extends extern final foreach forever fork genvar global implies import include "
    "initial input inside instance int integer interconnect interface join large let local logic longint "
    "matches medium modport module negedge nmos output packed pmos posedge primitive priority program pull0 "
    "pull1 pulldown pullup rand real ref reg repeat scalared shortint signed small soft solve specify static "
    "string strong struct super supply0 supply1 table tagged task this throughout time tran tri tri0 tri1 "
    "typedef union unique unsigned var vectored virtual void wand weak wildcard wire within wor"
)
#: Every place where GHDL means one of those as a keyword.
_SYNTAX = (
    r"^(?:\(\* keep_hierarchy \*\) )?module |^  (?:always @|initial(?: begin)?$|assign )"
    r"|(?:(?<=@\()|(?<= or ))(?:pos|neg)edge (?=\w)"
    r"|^  (?:reg|wire) (?![\w$]+ \($)|^  [( ](?:in|out)put "
)
_NAME = re.compile(rf"{_SYNTAX}|(?<![\w'$])({_KEYWORDS.replace(' ', '|')})(?![\w$])", re.MULTILINE)
_UNISIM = "slicecrypt_unisim.vhd"


def convert(entity: str, staged: Staged, generics: Sequence[str], kept: Sequence[str]) -> Path:
    """A file with the entity and all below it. `generics` are NAME=VALUE."""
    sources = [source for source in staged.sources if source.lower().endswith(SUFFIXES)]
    whole = "\n".join(staged.texts.values())
    primitives = unisim.package(whole) if re.search(r"\bunisim\b", whole, re.IGNORECASE) else ""
    if primitives:
        sources = ["--work=unisim", _UNISIM, "--work=work", *sources]
    arguments = [*_OPTIONS, *(f"-g{generic}" for generic in generics), *sources, "-e", entity]

    def build(folder: Path) -> None:
        def netlist(language: str) -> str:
            done = tools.run(["ghdl", "--synth", f"--out={language}", *arguments], cwd=folder, check=False)
            if done.returncode:
                faults = re.findall(r"^\S+:\d+:\d+:(?!warning|note).*$", done.stdout, re.MULTILINE)
                message = faults[0] if faults else tools.first_error(done.stdout)
                raise InputError(f"ghdl: {staged.with_real_paths(message)}")
            return done.stdout

        staged.write(folder)
        (folder / _UNISIM).write_text(primitives, encoding="utf-8")
        output = netlist("verilog")
        # A component with no entity is a primitive or a Verilog module, which GHDL's empty one would hide.
        unbound = re.findall(r'of component "(\w+)" is not bound', output)
        text = "".join(module[0] for module in _MODULE.finditer(output) if module[1].lower() not in unbound)
        text = _with_tables(_repaired(re.sub(r" */\*.*?\*/\n?", "", text), netlist("vhdl")))
        text = _NAME.sub(lambda word: f"\\{word[1]} " if word[1] else word[0], _renamed(text, entity, kept))
        (folder / f"{entity}.v").write_text(text, encoding="utf-8")

    method = Path(__file__).read_bytes()
    key = digest(tools.version("ghdl"), staged.fingerprint(), primitives, *arguments, *kept, method)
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
        keep = any(re.fullmatch(rf"{k}(_\d+|_[0-9a-f]{{40}})*", module, re.IGNORECASE) for k in kept)
        header = f"{'(* keep_hierarchy *) ' if keep else ''}module {name}"
        text = re.sub(rf"^module {module}$", header, text, flags=re.MULTILINE)
        text = re.sub(rf"^  {module}(?= \w+ \()", f"  {name}", text, flags=re.MULTILINE)
    return text
