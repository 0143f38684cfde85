"""Functions over GF(2), found by probing a Python function, and their spelling as XORs."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass


@dataclass(frozen=True)
class Affine:
    """y = M x + constant. Column j of M is what input bit j adds to the output."""

    columns: tuple[int, ...]
    constant: int = 0

    @classmethod
    def of(cls, function: Callable[[int], int], inputs: int = 8) -> "Affine":
        """The map that agrees with `function` at zero and at each single bit."""
        constant = function(0)
        return cls(tuple(function(1 << j) ^ constant for j in range(inputs)), constant)

    def __call__(self, x: int) -> int:
        return combine(self.columns, x) ^ self.constant

    @property
    def weight(self) -> int:
        """The matrix's Hamming weight."""
        return sum(column.bit_count() for column in self.columns)

    def row(self, i: int) -> list[int]:
        """The input bits that are summed into output bit i."""
        return [j for j, column in enumerate(self.columns) if column >> i & 1]


def combine(vectors: Sequence[int], chosen: int) -> int:
    """The sum of the vectors whose bit is set in `chosen`."""
    total = 0
    for j, vector in enumerate(vectors):
        if chosen >> j & 1:
            total ^= vector
    return total


def span(vectors: Iterable[int]) -> list[int]:
    """`combine(vectors, n)` for every n."""
    table = [0]
    for vector in vectors:
        table += [entry ^ vector for entry in table]
    return table


def monomials(function: Callable[[int], int], inputs: int) -> list[int]:
    """A one-bit function's algebraic normal form: for each product, a mask of its inputs."""
    table = [function(x) & 1 for x in range(1 << inputs)]
    for j in range(inputs):
        for x in range(1 << inputs):
            if x >> j & 1:
                table[x] ^= table[x ^ 1 << j]
    return [x for x, present in enumerate(table) if present]


def xor_text(terms: Sequence[str], invert: int = 0) -> str:
    """The Verilog for a sum of at least one term."""
    text = " ^ ".join(terms)
    if not invert:
        return text
    return f"~({text})" if len(terms) > 1 else f"~{text}"
