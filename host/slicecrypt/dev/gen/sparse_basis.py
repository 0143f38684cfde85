"""A basis of GF(2^8) in which MixColumns fits LUT6s best, and the unrolled core's parts in it.

A bit of 2a + 3b + c + d with its key has six terms if doubling only moves that bit. In FIPS 197's
basis three bits of a byte have eight. Let bit i of a byte x be a fixed bit of x * m[i] instead, where
each m[i+1] is m[i] times 2 or 3. Then bits 0 to 6 have six terms, and the right choice of factors
leaves bit 7 with eight. Table S-boxes read and write any basis at no cost.
"""

import itertools
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from slicecrypt.dev.gen import aes_field, banner, gf2
from slicecrypt.dev.gen.byte_tables import table_module
from slicecrypt.support.paths import RTL


@dataclass(frozen=True)
class Basis:
    """Bit i of 2a + 3b is bit (i + 1) % 8 of a + b, plus bit i of a or of b."""

    encode: gf2.Affine  #: from FIPS 197's basis
    from_a: int  #: a mask of the bits that take bit i from a; the others take it from b
    tap: int  #: bit 7 has this bit of a + b too


def _encoding(multipliers: list[int]) -> gf2.Affine:
    return gf2.Affine.of(
        lambda x: sum((aes_field.multiply(x, m) & 1) << i for i, m in enumerate(multipliers))
    )


def _candidates() -> Iterator[Basis]:
    """The first chain of factors that closes with one tap, from each of its 255 starting points."""
    for *factors, last in itertools.product((2, 3), repeat=8):
        chain = list(itertools.accumulate([*factors, last], aes_field.multiply, initial=1))
        taps = [tap for tap in range(1, 7) if chain[8] == chain[0] ^ chain[tap]]
        if taps:
            from_a = sum((factor == 3) << i for i, factor in enumerate([*factors, last]))
            for start in range(1, 256):
                yield Basis(_encoding([aes_field.multiply(m, start) for m in chain[:8]]), from_a, taps[0])
            return


def search() -> Basis:
    """The candidate whose change of basis is lightest, as the round keys go through it."""
    return min(_candidates(), key=lambda basis: basis.encode.weight)


def _key_map(basis: Basis) -> str:
    sums = (gf2.xor_text([f"x[{j}]" for j in basis.encode.row(i)]) for i in range(8))
    body = "\n".join(f"    assign y[{i}] = {text};" for i, text in enumerate(sums))
    return f"""{banner(__name__)}// A byte from FIPS 197's basis into the sparse one.
`default_nettype none

(* keep_hierarchy = "yes" *)
module slicecrypt_sparse_map (
    input  wire [7:0] x,
    output wire [7:0] y
);
{body}
endmodule

`default_nettype wire
"""


def _add(basis: Basis) -> str:
    masks: dict[int, int] = {}  # the output bits that take the input bit so many places above them
    for i in range(8):
        for j in basis.encode.row(i):
            masks[j - i] = masks.get(j - i, 0) | 1 << i
    terms = "\n                       ^ ".join(
        f"(x {'>>' if by >= 0 else '<<'} {abs(by)}) & {{4{{8'h{mask:02x}}}}}"
        for by, mask in sorted(masks.items())
    )
    return f"""{banner(__name__)}\
// `base`, plus a column taken into the sparse basis if `enable`: one LUT a bit.
`default_nettype none

(* keep_hierarchy = "yes" *)
module slicecrypt_sparse_add (
    input  wire [31:0] base,
    input  wire        enable,
    input  wire [31:0] x,
    output wire [31:0] y
);
    wire [31:0] mapped = {terms};

    assign y = base ^ (mapped & {{32{{enable}}}});
endmodule

`default_nettype wire
"""


def _mix(basis: Basis) -> str:
    return f"""{banner(__name__)}\
// MixColumns and AddRoundKey on one column in the sparse basis, in the time that a table S-box takes.
// Row r is 2a + 3b + c + d, with b, c and d the rows after it. Bits 0 to 6 have six terms, which is one
// LUT. Bit 7 has eight: a LUT ahead adds three whose sources have few loads.
`default_nettype none

module slicecrypt_sparse_mix (
    input  wire [31:0] a,
    input  wire [31:0] key,
    output wire [31:0] y
);
    localparam [31:0] TOP = {{4{{8'h80}}}}, FROM_A = {{4{{8'h{basis.from_a:02x}}}}};
    localparam TAP = {basis.tap};

    wire [31:0] b = {{a[23:0], a[31:24]}}, c = {{a[15:0], a[31:16]}}, d = {{a[7:0], a[31:8]}};
    wire [3:0]  ahead;
    reg  [191:0] terms;

    slicecrypt_xor #(.WIDTH(4), .TERMS(3)) first (
        .terms({{c[31], c[23], c[15], c[7], d[31], d[23], d[15], d[7], key[31], key[23], key[15], key[7]}}),
        .sum(ahead)
    );
    slicecrypt_xor #(.TERMS(6)) second (.terms(terms), .sum(y));

    // Only wires.
    always @* terms = {{
        a >> 1 & ~TOP | a << 7 & TOP,
        b >> 1 & ~TOP | b << 7 & TOP,
        a & FROM_A | b & ~FROM_A,
        c & ~TOP | a << 7 - TAP & TOP,
        d & ~TOP | b << 7 - TAP & TOP,
        key & ~TOP | {{ahead[3], 7'd0, ahead[2], 7'd0, ahead[1], 7'd0, ahead[0], 7'd0}}
    }};
endmodule

`default_nettype wire
"""


def files() -> dict[Path, str]:
    basis = search()
    encode = [basis.encode(x) for x in range(256)]
    from_sparse = [aes_field.SBOX[encode.index(x)] for x in range(256)]
    tables = {
        "entry": ("from FIPS 197's basis into the sparse one", [encode[y] for y in aes_field.SBOX]),
        "inner": ("in the sparse basis", [encode[y] for y in from_sparse]),
        "exit": ("from the sparse basis into FIPS 197's", from_sparse),
    }
    texts = {
        "slicecrypt_sparse_map": _key_map(basis),
        "slicecrypt_sparse_add": _add(basis),
        "slicecrypt_sparse_mix": _mix(basis),
    }
    for place, (bases, values) in tables.items():
        name = f"slicecrypt_sparse_{place}_sbox"
        texts[name] = table_module(name, f"The AES S-box, {bases}.", values, __name__)
    return {RTL / "cores" / "stream" / f"{name}.v": text for name, text in texts.items()}
