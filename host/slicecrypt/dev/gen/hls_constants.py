"""The HLS core's tables and field maps. Tables are macros, so that each array stands beside its pragma."""

from collections.abc import Callable, Sequence
from pathlib import Path

from slicecrypt.dev.gen import aes_field, banner, t_tables
from slicecrypt.dev.gen.composite_field import Composite
from slicecrypt.dev.gen.gf2 import Affine
from slicecrypt.support.paths import ROOT


def _macro(name: str, values: Sequence[int], digits: int) -> str:
    words = [f"0x{value:0{digits}x}," for value in values]
    per_line = 16 if digits == 2 else 8
    lines = (" ".join(words[start : start + per_line]) for start in range(0, len(words), per_line))
    return f"#define {name} \\\n" + " \\\n".join(f"    {line}" for line in lines) + "\n"


def _map(name: str, function: Callable[[int], int]) -> str:
    affine = Affine.of(function)
    columns = int.from_bytes(bytes(affine.columns), "little")
    return f"typedef AffineMap<0x{columns:016x}ULL, 0x{affine.constant:02x}> {name};\n"


def _field() -> Composite:
    """The first one in which z^4 = z + 1, and y^2 + y is a nibble though y is none."""
    z = next(z for z in range(2, 256) if aes_field.power(z, 4) == z ^ 1)
    nibbles = {0, *(aes_field.power(z, n) for n in range(15))}
    return Composite(
        z, next(y for y in range(256) if y not in nibbles and aes_field.multiply(y, y) ^ y in nibbles)
    )


def files() -> dict[Path, str]:
    field = _field()
    into, back = field.to_aes.index, field.to_aes.__getitem__
    unaffine = {aes_field.affine(x): x for x in range(256)}
    boxes = (aes_field.SBOX, aes_field.INVERSE_SBOX)
    pages = [*zip(boxes, (t_tables.MIX, t_tables.INVERSE_MIX), strict=True)]
    pages += [(box, t_tables.NO_MIX) for box in boxes]
    entries = [entry for box, factors in pages for entry in t_tables.t_table(box, factors[::-1])]
    text = f"""{banner(__name__)}#pragma once

// y = M x + CONSTANT over GF(2). Byte j of COLUMNS is what bit j of x adds.
template <unsigned long long COLUMNS, int CONSTANT>
struct AffineMap {{}};

// GF(2^8) as pairs of nibbles: h y + l, with y^2 = y + FIELD_CONSTANT. In a nibble, z^4 = z + 1.
const int FIELD_CONSTANT = {field.c};
{_map("IntoField", into)}\
{_map("OutOfField", back)}\
{_map("OutOfFieldThenAffine", lambda x: aes_field.affine(back(x)))}\
{_map("InverseAffineThenIntoField", lambda x: into(unaffine[x]))}
{_macro("SBOX_ENTRIES", aes_field.SBOX, 2)}
// What a byte of row 0 adds to its column, row 0 lowest. The address is {{last round, decrypt, byte}}.
{_macro("T_TABLE_ENTRIES", entries, 8)}"""
    return {ROOT / "ip" / "hls" / "constants.h": text}
