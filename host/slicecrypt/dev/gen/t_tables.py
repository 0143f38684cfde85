"""T-tables for block RAM: what one byte adds to its column, through the S-box and MixColumns at once."""

from collections.abc import Sequence
from pathlib import Path

from slicecrypt.dev.gen import aes_field, banner
from slicecrypt.support.paths import RTL

#: The first column of each matrix. The other columns are its rotations, which cost only wires.
MIX = (0x02, 0x01, 0x01, 0x03)
INVERSE_MIX = (0x0E, 0x09, 0x0D, 0x0B)
NO_MIX = (0x01, 0x00, 0x00, 0x00)

_PER_LINE = 4


def t_table(sbox: Sequence[int], factors: Sequence[int]) -> list[int]:
    """For each byte, its S-box value times each factor, the first in the top byte."""
    return [int.from_bytes(bytes(aes_field.multiply(value, factor) for factor in factors)) for value in sbox]


def rom_module(name: str, summary: str, words: Sequence[int]) -> str:
    """A ROM with two synchronous read ports, whose outputs `clear` zeroes."""
    top = (len(words) - 1).bit_length() - 1
    entries = [f"rom[{address:4}] = 32'h{word:08x};" for address, word in enumerate(words)]
    lines = (" ".join(entries[start : start + _PER_LINE]) for start in range(0, len(entries), _PER_LINE))
    contents = "\n".join(f"        {line}" for line in lines)
    return f"""{banner(__name__)}{summary}`default_nettype none

module {name} (
    input  wire        clk,
    input  wire        clear,   // both outputs are zero in the next cycle
    input  wire [{top}:0]  address_a,
    input  wire [{top}:0]  address_b,
    output reg  [31:0] word_a,
    output reg  [31:0] word_b
);
    (* rom_style = "block" *) reg [31:0] rom [0:{len(words) - 1}];

    always @(posedge clk) word_a <= clear ? 32'd0 : rom[address_a];
    always @(posedge clk) word_b <= clear ? 32'd0 : rom[address_b];

    initial begin
{contents}
    end
endmodule

`default_nettype wire
"""


def registered_rom_module(name: str, words: Sequence[int]) -> str:
    """1,024 words in two of slicecrypt_block_ram."""

    def contents(shift: int) -> str:
        halves = [f"{word >> shift & 0xFFFF:04x}" for word in reversed(words)]
        return ",\n".join(f"        256'h{''.join(halves[n : n + 16])}" for n in range(0, len(halves), 16))

    return f"""{banner(__name__)}\
// slicecrypt_ttable_wide_rom with its output register: the words follow their addresses by two cycles.
`default_nettype none

module {name} (
    input  wire        clk,
    input  wire        clear,   // both outputs are zero in the next cycle
    input  wire [9:0]  address_a,
    input  wire [9:0]  address_b,
    output wire [31:0] word_a,
    output wire [31:0] word_b
);
    localparam [16383:0] UPPER = {{
{contents(16)}
    }};
    localparam [16383:0] LOWER = {{
{contents(0)}
    }};

    slicecrypt_block_ram #(.CONTENTS(UPPER)) upper (
        .clk(clk), .clear(clear), .address_a(address_a), .address_b(address_b), .write(1'b0), .d(32'd0),
        .q({{word_b[31:16], word_a[31:16]}})
    );
    slicecrypt_block_ram #(.CONTENTS(LOWER)) lower (
        .clk(clk), .clear(clear), .address_a(address_a), .address_b(address_b), .write(1'b0), .d(32'd0),
        .q({{word_b[15:0], word_a[15:0]}})
    );
endmodule

`default_nettype wire
"""


def files() -> dict[Path, str]:
    encrypt, decrypt = t_table(aes_field.SBOX, MIX), t_table(aes_field.INVERSE_SBOX, INVERSE_MIX)
    last = t_table(aes_field.SBOX, NO_MIX) + t_table(aes_field.INVERSE_SBOX, NO_MIX)
    roms = {
        "slicecrypt_ttable_rom": (
            "// The combined T-table, addressed by {decrypt, byte}: one 18-Kbit block RAM.\n",
            encrypt + decrypt,
        ),
        "slicecrypt_ttable_wide_rom": (
            "// Four T-tables, addressed by {last round, decrypt, byte}: one 36-Kbit block RAM.\n",
            encrypt + decrypt + last,
        ),
    }
    texts = {name: rom_module(name, *rom) for name, rom in roms.items()}
    registered = "slicecrypt_ttable_registered_rom"
    texts[registered] = registered_rom_module(registered, encrypt + decrypt + last)
    return {RTL / "cores" / "ttable" / f"{name}.v": text for name, text in texts.items()}
