"""The Verilog header and the reference tables of hw/registers.toml."""

from collections.abc import Iterator, Mapping
from pathlib import Path

from slicecrypt.dev.gen import banner, with_section
from slicecrypt.device.registers import (
    DESCRIPTOR,
    ERRORS,
    MAGIC,
    MODES,
    PACKET_MODES,
    REGISTERS,
    RESULTS,
    TIMER_SOURCES,
    VERSION,
    Code,
    Field,
)
from slicecrypt.support.paths import ROOT, RTL


def _verilog() -> Iterator[str]:
    yield "// REG_x is a word address, and x_FIELD a field's lowest bit. Include this inside a module."
    yield "/* verilator lint_off UNUSED */"
    yield f"localparam [31:0] MAGIC = 32'h{MAGIC:08x};"
    yield f"localparam [31:0] VERSION = 32'd{VERSION};"
    for name, value in (MODES | PACKET_MODES).items():
        yield f"localparam [2:0] MODE_{name.upper()} = 3'd{value};"
    yield from (
        f"localparam [3:0] RESULT_{name.upper()} = 4'd{code.value};" for name, code in RESULTS.items()
    )
    yield from (f"localparam DESCRIPTOR_{name} = {field.low};" for name, field in DESCRIPTOR.fields.items())
    yield from (f"localparam [3:0] ERROR_{name.upper()} = 4'd{code.value};" for name, code in ERRORS.items())
    for name, code in TIMER_SOURCES.items():
        yield f"localparam [1:0] TIME_{name.upper()} = 2'd{code.value};"
    for register in REGISTERS.values():
        yield f"localparam [6:0] REG_{register.name} = 7'h{register.offset // 4:02x};"
        for name, field in register.fields.items():
            yield f"localparam {register.name}_{name} = {field.low};"
    yield "/* verilator lint_on UNUSED */"


def _bits(field: Field) -> str:
    return f"{field.low + field.width - 1}:{field.low}" if field.width > 1 else str(field.low)


def _codes(column: str, codes: Mapping[str, Code]) -> str:
    rows = (f"| {code.value} | `{name}` | {code.doc} |" for name, code in codes.items())
    return "\n".join((f"| value | name | {column} |\n| --- | --- | --- |", *rows))


def _registers() -> Iterator[str]:
    yield "| offset | name | access | bits | meaning |\n| --- | --- | --- | --- | --- |"
    for r in REGISTERS.values():
        words = f"[{r.words}]" if r.words > 1 else ""
        yield f"| `0x{r.offset:02X}` | **{r.name}**{words} | {r.access} | | {r.doc} |"
        yield from (f"| | {name} | | {_bits(f)} | {f.doc} |" for name, f in r.fields.items())
    yield f"\n## Error codes\n\n{_codes('cause', ERRORS)}"
    yield f"\n## Timer sources\n\n{_codes('counts', TIMER_SOURCES)}"
    yield f"\n## Results\n\n{_codes('meaning', RESULTS)}"


def _descriptor() -> Iterator[str]:
    yield "| bits | field | meaning |\n| --- | --- | --- |"
    yield from (f"| {_bits(f)} | {name} | {f.doc} |" for name, f in DESCRIPTOR.fields.items())


def files() -> dict[Path, str]:
    registers, packets = ROOT / "docs" / "registers.md", ROOT / "docs" / "packets.md"
    return {
        RTL / "include" / "slicecrypt_registers.vh": banner(__name__) + "\n".join(_verilog()) + "\n",
        registers: with_section(registers, "registers", "\n".join(_registers())),
        packets: with_section(packets, "descriptor", "\n".join(_descriptor())),
    }
