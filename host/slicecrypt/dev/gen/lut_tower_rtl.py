"""The layers of LUTs in tower128_fast's S-box. Each gives its output bits as polynomials in named bits."""

import itertools
import textwrap
from pathlib import Path

from slicecrypt.dev.gen import banner, gf2
from slicecrypt.dev.gen.aes_field import inverse, multiply, power
from slicecrypt.dev.gen.gf2 import Affine
from slicecrypt.dev.gen.lut_tower_field import (
    LUT_INPUTS,
    PAIRS,
    Polynomial,
    Tower,
    halves,
    polynomials,
    search,
    support,
)
from slicecrypt.support.paths import RTL

#: By name: the input bits, lowest first, and the output bits.
Layers = dict[str, tuple[list[str], list[Polynomial]]]


def _bits(name: str, count: int) -> list[str]:
    return [f"{name}{n}" for n in range(count)]


def _switched(
    name: str, inputs: list[str], terms: list[dict[str, tuple[bool, bool]]], constants: list[int]
) -> Layers:
    """Sums whose terms each count in encryption, in decryption or in both, in one layer or two."""

    def polynomial(some: dict[str, tuple[bool, bool]]) -> Polynomial:
        def products(term: str, forward: bool, backward: bool) -> Polynomial:
            factors = (term,) if term else ()
            return [factors] * forward + [("decrypt", *factors)] * (forward != backward)

        return [product for term, uses in some.items() for product in products(term, *uses)]

    ahead: list[Polynomial] = []
    last = []
    for bit, row in enumerate(terms):
        while len(row) >= LUT_INPUTS:
            first = {term: row.pop(term) for term in list(row)[: LUT_INPUTS - 1]}
            row[f"ahead{len(ahead)}"] = True, True
            ahead.append(polynomial(first))
        last.append(polynomial({**row, "": (bool(constants[0] >> bit & 1), bool(constants[1] >> bit & 1))}))
    inputs = [*inputs, "decrypt"]
    first_layer = {f"{name} ahead": (inputs, ahead)} if ahead else {}
    return first_layer | {name: (inputs + _bits("ahead", len(ahead)), last)}


def _enter(forward: Affine, backward: Affine) -> Layers:
    rows = [(forward.row(i), backward.row(i)) for i in range(8)]
    terms = [{f"x{j}": (j in f, j in b) for j in sorted({*f, *b})} for f, b in rows]
    return _switched("enter", _bits("x", 8), terms, [forward.constant, backward.constant])


def _leave(forward: Affine, backward: Affine) -> Layers:
    terms = [
        {f"forward{j}": (True, False) for j in forward.row(i)}
        | dict.fromkeys([*(f"backward{j}" for j in backward.row(i)), f"key{i}"], (False, True))
        for i in range(8)
    ]
    inputs = [*_bits("forward", 8), *_bits("backward", 8), *_bits("key", 8)]
    return _switched("leave", inputs, terms, [forward.constant, backward.constant])


def _inversion(tower: Tower) -> Layers:
    x, norm, sums, e, shared = (
        _bits("x", 8),
        _bits("norm", 4),
        _bits("sum", 4),
        _bits("e", 4),
        _bits("shared", 4),
    )

    # The norm, on a basis in which each bit is two LUTs.
    def norm_bit(mask: int) -> Polynomial:
        return polynomials(lambda code: (tower.norms[code] & mask).bit_count(), x, 1)[0]

    split = {mask: parts for mask in range(1, 16) if (parts := halves(norm_bit(mask)))}
    masks = next(chosen for chosen in itertools.combinations(split, 4) if len(set(gf2.span(chosen))) == 16)
    reciprocal = {
        sum((n & mask).bit_count() % 2 << i for i, mask in enumerate(masks)): tower.nibbles.index(
            inverse(nibble)
        )
        for n, nibble in enumerate(tower.nibbles)
    }

    # Half k of a e is a_k e_k + Z^5 (a_0 + a_1)(e_0 + e_1).
    def product(*pairs: int) -> int:
        return PAIRS.index(multiply(PAIRS[pairs[0] & 3], PAIRS[pairs[1] & 3]))

    def shared_term(bits: int) -> int:
        both = reciprocal[bits >> 2]
        return product(product(bits, both ^ both >> 2), PAIRS.index(power(tower.z, 5)))

    def half(nibble: int, k: int) -> list[Polynomial]:
        inputs = [*x[4 * nibble + 2 * k :][:2], *e[2 * k :][:2], *shared[2 * nibble :][:2]]
        return polynomials(lambda bits: product(bits, bits >> 2) ^ bits >> 4, inputs, 2)

    pair_sums: list[Polynomial] = [[(x[n],), (x[n + 2],)] for n in (0, 1, 4, 5)]
    shared_terms = [bit for n in (0, 2) for bit in polynomials(shared_term, sums[n : n + 2] + norm, 2)]
    return {
        "norm ahead": (x, [split[mask][0] for mask in masks] + pair_sums),
        "norm": (x + _bits("ahead", 4), [[(f"ahead{i}",), *split[mask][1]] for i, mask in enumerate(masks)]),
        "reciprocal": (norm + sums, polynomials(reciprocal.__getitem__, norm, 4) + shared_terms),
        "products": (x + e + shared, [bit for nibble in (1, 0) for k in (0, 1) for bit in half(nibble, k)]),
    }


def _statement(text: str) -> str:
    """Wrapped and indented. A tilde is a space at which no line ends."""
    return textwrap.fill(text, 110, initial_indent=" " * 12, subsequent_indent=" " * 16).replace("~", " ")


def _branch(name: str, inputs: list[str], outputs: list[Polynomial]) -> str:
    lines = [f"wire [3:0] {', '.join(inputs)};", f"assign {{{', '.join(reversed(inputs))}}} = x;"]
    for bit, polynomial in enumerate(outputs):
        if len(support(polynomial)) > LUT_INPUTS:
            raise ValueError(f"bit {bit} of {name} does not fit a LUT")
        terms = [f"({'~&~'.join(p)})" if len(p) > 1 else p[0] if p else "4'hf" for p in polynomial]
        total = " ^~".join(terms) or "4'h0"
        lines.append(f"assign y[{4 * bit + 3}:{4 * bit}] = {total};")
    body = "\n".join(map(_statement, lines))
    return f'        if (LAYER == "{name}") begin : {name.replace(" ", "_")}_layer\n{body}\n        end\n'


def files() -> dict[Path, str]:
    tower, forward, backward = search()
    layers = _enter(forward.enter, backward.enter) | _inversion(tower) | _leave(forward.leave, backward.leave)
    text = f"""{banner(__name__)}\
// One layer of slicecrypt_lut_tower_sbox, for four bytes in bit planes. Each output is one LUT.
`default_nettype none

(* keep_hierarchy = "yes" *)
module slicecrypt_lut_tower_layer #(
    parameter [95:0] LAYER = "products",
    parameter INPUTS = 16,   // planes
    parameter OUTPUTS = 8
) (
    input  wire [4*INPUTS-1:0]  x,
    output wire [4*OUTPUTS-1:0] y
);
    /* verilator lint_off UNUSEDSIGNAL */
    generate
{"".join(_branch(name, *layer) for name, layer in layers.items())}\
    endgenerate
    /* verilator lint_on UNUSEDSIGNAL */
endmodule

`default_nettype wire
"""
    return {RTL / "cores" / "tower" / "slicecrypt_lut_tower_layer.v": text}
