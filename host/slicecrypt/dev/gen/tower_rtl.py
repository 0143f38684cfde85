"""The Verilog of Ueno's tower field: the inversion, the linear maps and the round constants."""

from pathlib import Path

from slicecrypt.dev.gen import banner
from slicecrypt.dev.gen.aes_field import inverse
from slicecrypt.dev.gen.gf2 import Affine, monomials, xor_text
from slicecrypt.dev.gen.tower_field import DECRYPT_USES, search, tower
from slicecrypt.support.paths import RTL

#: Each (DECRYPT, OFFSET) pair of parameters has its own best matrices.
VARIANTS = [(decrypt, offset) for decrypt in (True, False) for offset in (True, False)]

#: Coefficient k of a redundant product is the sum of (a_i + a_j)(b_i + b_j) over these (i, j).
PAIRS = [[(i, j) for i in range(5) for j in range(i + 1, 5) if (i + j) % 5 == k] for k in range(5)]


def files() -> dict[Path, str]:
    texts = {**_inversion_levels(), "map": _maps(), "rcon": _round_constants()}
    return {RTL / "field" / f"slicecrypt_tower_{name}.v": banner(__name__) + t for name, t in texts.items()}


def _condition(decrypt: bool, offset: bool) -> str:
    return f"DECRYPT == {decrypt:d} && OFFSET == {offset:d}"


def _planes(name: str, count: int, first: int = 0) -> list[str]:
    return [f"{name}{i}" for i in reversed(range(first, first + count))]


def _pair_sum(name: str, pair: tuple[int, int]) -> str:
    """a_i + a_j, where a_0 is zero."""
    return f"({name}{pair[0]} ^ {name}{pair[1]})" if pair[0] else f"{name}{pair[1]}"


def _products(a: str, b: str, k: int) -> list[str]:
    return [f"({_pair_sum(a, pair)} & {_pair_sum(b, pair)})" for pair in PAIRS[k]]


def _norm() -> list[str]:
    """h l + alpha^17 (h + l)^2, in six signals of at most six inputs each.

    Coefficient k > 0 of the product has no term in index 3k mod 5. Adding the same linear form to all
    five coefficients changes nothing, so one is chosen that keeps that index out of the square too.
    """
    rows = [{j + 1 for j in tower().square_and_scale.row(i)} for i in range(4)]
    common = {3 * k % 5 for k, row in enumerate(rows, 1) if 3 * k % 5 in row}

    def squares(indices: set[int]) -> list[str]:
        return [f"{half}{i}" for i in sorted(indices) for half in "hl"]

    sums = {
        f"n0{part}": [product, *squares(common & set(pair))]
        for part, product, pair in zip("ab", _products("h", "l", 0), PAIRS[0], strict=True)
    }
    sums |= {f"n{k}": _products("h", "l", k) + squares(row ^ common) for k, row in enumerate(rows, 1)}
    return [f"{name} = {xor_text(terms)};" for name, terms in sums.items()]


def _nibble_inverse() -> list[str]:
    nibbles = tower().nibbles
    table = [nibbles.index(inverse(element)) for element in nibbles]
    lines = [f"d{k} = n{k} ^ n0a ^ n0b;" for k in range(1, 5)]
    for k in range(4):
        masks = monomials([entry >> k for entry in table].__getitem__, 4)
        products = [" & ".join(f"d{j + 1}" for j in range(4) if mask >> j & 1) for mask in masks]
        lines.append(f"e{k + 1} = {xor_text([f'({p})' if '&' in p else p for p in products])};")
    return lines


def _level(name: str, header: str, inputs: dict[str, list[str]], steps: list[str], outputs: list[str]) -> str:
    """One level of the inversion. Each of its outputs depends on at most six inputs."""
    ports = "".join(f"    input  wire [{len(p)}*LANES-1:0] {port},\n" for port, p in inputs.items())
    unpacked = [f"{{{', '.join(planes)}}} = {port};" for port, planes in inputs.items()]
    body = "\n        ".join([*unpacked, *steps, f"y = {{{', '.join(outputs)}}};"])
    return f"""\
// {header}
// One level of LUT6 in slicecrypt_tower_inverse, which explains the bases.
`default_nettype none

(* keep_hierarchy = "yes" *)
module slicecrypt_tower_{name} #(
    parameter LANES = 1
) (
{ports}    output reg  [{len(outputs)}*LANES-1:0] y
);
    reg [LANES-1:0] {", ".join(plane for planes in inputs.values() for plane in planes)};
    reg [LANES-1:0] {", ".join(step.split()[0] for step in steps)};

    always @* begin
        {body}
    end
endmodule

`default_nettype wire
"""


def _inversion_levels() -> dict[str, str]:
    byte = _planes("h", 4, 1) + _planes("l", 4, 1)
    norm = [*_planes("n", 4, 1), "n0a", "n0b"]
    reciprocal = [*_planes("e", 4, 1), "e14", "e23"]
    products = [
        f"p{first + k} = {xor_text(_products(half, 'e', k))};"
        for first, half in ((0, "h"), (5, "l"))
        for k in range(5)
    ]
    products = [line.replace("(e1 ^ e4)", "e14").replace("(e2 ^ e3)", "e23") for line in products]
    return {
        "norm": _level(
            "norm", "A byte's norm, redundant, with coefficient 0 in two parts.", {"x": byte}, _norm(), norm
        ),
        "reciprocal": _level(
            "reciprocal",
            "The norm's inverse e, and the two sums of it that coefficient 0 of a product needs.",
            {"norm": norm},
            [*_nibble_inverse(), "e14 = e1 ^ e4;", "e23 = e2 ^ e3;"],
            reciprocal,
        ),
        "products": _level(
            "products",
            "A byte's halves, swapped, times the norm's inverse.",
            {"x": byte, "reciprocal": reciprocal},
            products,
            _planes("p", 10),
        ),
    }


def _map_branch(name: str, matrix: Affine) -> str:
    rows = [xor_text([f"x{j}" for j in matrix.row(i)], matrix.constant >> i & 1) for i in range(8)]
    body = ",\n".join(f"                    {row}" for row in reversed(rows))
    planes = ", ".join(_planes("x", len(matrix.columns)))
    return f"""\
            if (MAP == "{name}") begin : {name}
                wire [LANES-1:0] {planes};
                assign {{{planes}}} = x;
                always @* y = {{
{body}
                }};
            end
"""


def _maps() -> str:
    blocks = []
    for decrypt, offset in VARIANTS:
        choice = search(decrypt, offset)
        names = [name for name in choice.maps if decrypt or name not in DECRYPT_USES]
        label = f"{'both' if decrypt else 'encrypt'}_{'offset' if offset else 'plain'}"
        blocks.append(
            f"        // alpha {choice.tower.alpha:02x}, beta {choice.tower.beta:02x}, "
            f"offset {choice.offset:02x}: Hamming weight {choice.weight(decrypt)} in all.\n"
            f"        if ({_condition(decrypt, offset)}) begin : {label}\n"
            + "".join(_map_branch(name, choice.maps[name]) for name in names)
            + "        end\n"
        )
    body = "\n".join(blocks)
    return f"""\
// The merged linear maps of Ueno's round, on LANES bytes as bit planes. With g the offset:
//   to_tower, from_tower  the isomorphism with g multiplied in, and its inverse
//   phi, omega1           from the inversion's ten planes: the affine map, times 1 and times 3
//   lambdaN               times N, then the inverse affine map
// Only phi, lambda1 and lambda14 add their affine constant.
`default_nettype none

(* keep_hierarchy = "yes" *)
module slicecrypt_tower_map #(
    parameter [79:0] MAP     = "to_tower",
    parameter        DECRYPT = 1,           // 1: matrices chosen for both directions
    parameter        OFFSET  = 1,           // 0: the best matrices with g = 1
    parameter        PLANES  = 8,           // 10 for phi and omega1
    parameter        LANES   = 16
) (
    input  wire [PLANES*LANES-1:0] x,
    output reg  [     8*LANES-1:0] y
);
    generate
{body}    endgenerate
endmodule

`default_nettype wire
"""


def _round_constants() -> str:
    constants = {variant: bytes(reversed(search(*variant).round_constants())) for variant in VARIANTS}
    tables = "".join(f"        {_condition(*v)} ? 80'h{table.hex()} :\n" for v, table in constants.items())
    return f"""\
// The round constants in the tower field, with the offset. Doubling is no shift there, so it is a table.
`default_nettype none

module slicecrypt_tower_rcon #(
    parameter DECRYPT = 1,
    parameter OFFSET  = 1
) (
    input  wire [3:0] step,     // 0 to 9
    input  wire       reverse,  // step 0 gives the last constant
    output wire [7:0] rcon
);
    localparam [79:0] CONSTANTS =
{tables}        80'h0;

    wire [127:0] forwards = {{48'h0, CONSTANTS}};
    wire [127:0] backwards;

    genvar i;
    generate
        for (i = 0; i < 16; i = i + 1) begin : entry
            assign backwards[8*i+:8] = forwards[8*((25-i)%16)+:8];
        end
    endgenerate

    assign rcon = reverse ? backwards[{{step, 3'b000}}+:8] : forwards[{{step, 3'b000}}+:8];
endmodule

`default_nettype wire
"""
