"""The Verilog header and the reference tables of hw/registers.toml."""

from collections.abc import Iterator
from pathlib import Path

from slicecrypt.dev.gen import banner, with_section
from slicecrypt.device.registers import ERRORS, MAGIC, MODES, REGISTERS, TIMER_SOURCES, VERSION
from slicecrypt.support.paths import ROOT, RTL


def _verilog() -> Iterator[str]:
    yield "// REG_x is a word address, and x_FIELD a field's lowest bit. Include this inside a module."
    yield "/* verilator lint_off UNUSED */"
    yield f"localparam [31:0] MAGIC = 32'h{MAGIC:08x};"
    yield f"localparam [31:0] VERSION = 32'd{VERSION};"
    yield from (f"localparam [2:0] MODE_{name.upper()} = 3'd{value};" for name, value in MODES.items())
    yield from (f"localparam [3:0] ERROR_{name.upper()} = 4'd{code.value};" for name, code in ERRORS.items())
    for name, code in TIMER_SOURCES.items():
        yield f"localparam [1:0] TIME_{name.upper()} = 2'd{code.value};"
    for register in REGISTERS.values():
        yield f"localparam [5:0] REG_{register.name} = 6'h{register.offset // 4:02x};"
        for name, field in register.fields.items():
            yield f"localparam {register.name}_{name} = {field.low};"
    yield "/* verilator lint_on UNUSED */"


def _tables() -> Iterator[str]:
    yield "| offset | name | access | bits | meaning |\n| --- | --- | --- | --- | --- |"
    for r in REGISTERS.values():
        words = f"[{r.words}]" if r.words > 1 else ""
        yield f"| `0x{r.offset:02X}` | **{r.name}**{words} | {r.access} | | {r.doc} |"
        for name, f in r.fields.items():
            bits = f"{f.low + f.width - 1}:{f.low}" if f.width > 1 else f.low
            yield f"| | {name} | | {bits} | {f.doc} |"
    for title, column, codes in (
        ("Error codes", "cause", ERRORS),
        ("Timer sources", "counts", TIMER_SOURCES),
    ):
        yield f"\n## {title}\n\n| value | name | {column} |\n| --- | --- | --- |"
        yield from (f"| {code.value} | `{name}` | {code.doc} |" for name, code in codes.items())


def files() -> dict[Path, str]:
    page = ROOT / "docs" / "registers.md"
    return {
        RTL / "include" / "slicecrypt_registers.vh": banner(__name__) + "\n".join(_verilog()) + "\n",
        page: with_section(page, "registers", "\n".join(_tables())),
    }
