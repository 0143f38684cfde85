"""T-tables for block RAM: what one byte adds to its column, through the S-box and MixColumns at once."""

from collections.abc import Sequence
from pathlib import Path

from slicecrypt.dev.gen import aes_field, banner
from slicecrypt.support.paths import RTL

#: The first column of each matrix. The other columns are its rotations, which cost only wires.
MIX = (0x02, 0x01, 0x01, 0x03)
INVERSE_MIX = (0x0E, 0x09, 0x0D, 0x0B)
NO_MIX = (0x01, 0x00, 0x00, 0x00)

_PORTS = """\
    input  wire        clk,
    input  wire        clear,   // both outputs are zero in the next cycle
    input  wire [{top}:0]  address_a,
    input  wire [{top}:0]  address_b,
    output wire [31:0] word_a,
    output wire [31:0] word_b
"""


def t_table(sbox: Sequence[int], factors: Sequence[int]) -> list[int]:
    """For each byte, its S-box value times each factor, the first in the top byte."""
    return [int.from_bytes(bytes(aes_field.multiply(value, factor) for factor in factors)) for value in sbox]


def _constant(name: str, entries: Sequence[int], bits: int, length: int = 1024) -> str:
    """A localparam of `length` entries, with the first at the bottom and zeros after the last."""
    digits = f"{sum(entry % (1 << bits) << bits * n for n, entry in enumerate(entries)):x}"
    digits = digits.zfill(bits * len(entries) // 4)
    lines = [f"256'h{digits[n : n + 64]}" for n in range(0, len(digits), 64)]
    lines[:0] = [f"{bits * (length - len(entries))}'d0"] * (len(entries) < length)
    body = ",\n".join(f"        {line}" for line in lines)
    return f"    localparam [{bits * length - 1}:0] {name} = {{\n{body}\n    }};\n"


def _halves(words: Sequence[int]) -> str:
    return _constant("UPPER", [word >> 16 for word in words], 16) + _constant("LOWER", words, 16)


def _two_rams(registered: str, address: str) -> str:
    a, b = (address.format(port) for port in ("address_a", "address_b"))
    return "".join(
        f"""\
    slicecrypt_block_ram #(.REGISTERED({registered}), .CONTENTS({half.upper()})) {half} (
        .clk(clk), .clear(clear), .address_a({a}), .address_b({b}),
        .write(1'b0), .d(32'd0), .q({{word_b[{bits}], word_a[{bits}]}})
    );
"""
        for half, bits in (("upper", "31:16"), ("lower", "15:0"))
    )


def _rom(words: Sequence[int]) -> str:
    return f"""\
// The combined T-table, addressed by {{decrypt, byte}}. It is one 18-Kbit block RAM on Spartan-3 and 6,
// and two on 7-series, where one with two ports is only 18 bits wide.
`default_nettype none

module slicecrypt_ttable_rom (
{_PORTS.format(top=8)});
{_halves(words)}
`ifdef SLICECRYPT_XC7
{_two_rams("0", "{{1'b0, {}}}")}`else
    (* rom_style = "block" *) reg [31:0] rom [0:511];
    reg [31:0] read_a, read_b;
    integer    i;

    initial for (i = 0; i < 512; i = i + 1) rom[i] = {{UPPER[16*i+:16], LOWER[16*i+:16]}};
    always @(posedge clk) read_a <= clear ? 32'd0 : rom[address_a];
    always @(posedge clk) read_b <= clear ? 32'd0 : rom[address_b];
    assign {{word_a, word_b}} = {{read_a, read_b}};
`endif
"""


def _wide_rom(words: Sequence[int]) -> str:
    return f"""\
// Four T-tables, addressed by {{last round, decrypt, byte}}: two 18-Kbit block RAMs.
`default_nettype none

module slicecrypt_ttable_wide_rom #(
    parameter REGISTERED = 0   // the words follow their addresses by two cycles, not one
) (
{_PORTS.format(top=9)});
{_halves(words)}
{_two_rams("REGISTERED", "{}")}"""


def _packed_rom() -> str:
    """Each bit of S, 2S and 3S is stored once, however many of the 24 are that same function of the byte."""
    word = t_table(aes_field.SBOX, (0x02, 0x01, 0x03, 0x00))
    columns = [tuple(entry >> bit & 1 for entry in word) for bit in range(31, 7, -1)]
    stored = list(dict.fromkeys(columns))  # 2S comes first, so the last round's S can take its place
    top = len(stored) - 1
    entries = [sum(column[byte] << top - n for n, column in enumerate(stored)) for byte in range(256)]
    entries += [value << top - 7 for value in aes_field.SBOX]
    places = [top - stored.index(column) for column in columns]

    def unpacked(port: str) -> str:
        twice, once, thrice = (", ".join(f"{port}[{n}]" for n in places[m : m + 8]) for m in (0, 8, 16))
        return f"    assign multiples_{port} = {{{twice},\n{' ' * 26}{once},\n{' ' * 26}{thrice}}};\n"

    ram = "{1'b0, last_round, byte_a}", "{1'b0, last_round, byte_b}"
    return f"""\
// The encryption T-table for two bytes, in one 18-Kbit block RAM with its output register.
// An entry is {{2S, S, 3S}} for the byte's S-box value S. Only {top + 1} of those 24 bits differ.
// With `last_round`, the place of 2S has S itself, and the other two have no meaning.
`default_nettype none

module slicecrypt_ttable_packed_rom (
    input  wire        clk,
    input  wire        last_round,
    input  wire [7:0]  byte_a,
    input  wire [7:0]  byte_b,
    output wire [23:0] multiples_a,   // two cycles later
    output wire [23:0] multiples_b
);
{_constant("PARITY", [entry >> 16 for entry in entries], 2)}{_constant("CONTENTS", entries, 16)}
    wire [{top}:0] a, b;

    slicecrypt_block_ram #(.BITS({top + 1}), .CONTENTS(CONTENTS), .PARITY(PARITY)) ram (
        .clk(clk), .address_a({ram[0]}), .address_b({ram[1]}),
        .clear(1'b0), .write(1'b0), .d(32'd0), .q({{b, a}})
    );

{unpacked("a")}{unpacked("b")}"""


def files() -> dict[Path, str]:
    rounds = t_table(aes_field.SBOX, MIX) + t_table(aes_field.INVERSE_SBOX, INVERSE_MIX)
    last = t_table(aes_field.SBOX, NO_MIX) + t_table(aes_field.INVERSE_SBOX, NO_MIX)
    texts = {"rom": _rom(rounds), "wide_rom": _wide_rom(rounds + last), "packed_rom": _packed_rom()}
    return {
        RTL / "cores" / "ttable" / f"slicecrypt_ttable_{name}.v": (
            f"{banner(__name__)}{text}endmodule\n\n`default_nettype wire\n"
        )
        for name, text in texts.items()
    }
