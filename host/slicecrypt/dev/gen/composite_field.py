"""The composite-field S-box of Wolkerstorfer, Oswald and Lamberger, as a circuit.

A nibble is a polynomial in z, with z^4 = z + 1. A byte is h y + l, with h in the top nibble and
y^2 = y + c. Its inverse is (h y + h + l) over the norm c h^2 + l (h + l).
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache, cached_property, reduce

from slicecrypt.dev.gen.aes_field import affine, inverse, multiply, power
from slicecrypt.dev.gen.circuit import Circuit
from slicecrypt.dev.gen.gf2 import Affine, monomials, span

BYTE = [f"x{i}" for i in range(8)]


@dataclass(frozen=True)
class Composite:
    """One isomorphism, given by the images of z and y in AES's field."""

    z: int
    y: int

    @cached_property
    def to_aes(self) -> list[int]:
        return span(multiply(half, power(self.z, i)) for half in (1, self.y) for i in range(4))

    @property
    def c(self) -> int:
        return self.to_aes.index(multiply(self.y, self.y) ^ self.y)

    def inside(self, function: Callable[[int], int]) -> Callable[[int], int]:
        """A function on AES's field, as one on this field's bytes or nibbles."""
        return lambda code: self.to_aes.index(function(self.to_aes[code]))

    def maps(self) -> dict[str, Affine]:
        """What a core needs besides the S-box to work wholly in this field."""
        return {
            "into": Affine.of(self.to_aes.index),
            "back": Affine.of(self.to_aes.__getitem__),
            "twice": Affine.of(self.inside(lambda x: multiply(2, x))),
        }

    def sbox(self, *, native: bool = False) -> Circuit:
        """With `native`, bytes come and go in this field, so there is no isomorphism at either end."""
        circuit = Circuit(BYTE)
        byte = BYTE
        if not native:
            circuit.begin("Into the composite field")
            byte = circuit.linear(self.maps()["into"], BYTE)
        low, high = byte[:4], byte[4:]

        circuit.begin("h + l")
        both = circuit.sums(zip(high, low, strict=True))
        circuit.begin("The norm")
        product = _product(circuit, low, both)
        scale = self.inside(lambda x: multiply(self.to_aes[self.c], multiply(x, x)))
        square = circuit.linear(Affine.of(scale, 4), high)
        norm = circuit.sums(zip(product, square, strict=True))
        circuit.begin("Its inverse")
        reciprocal = _nibble_function(circuit, self.inside(inverse), norm)
        circuit.begin("Times h + l, and times h")
        byte = _product(circuit, reciprocal, both) + _product(circuit, reciprocal, high)

        circuit.begin("The affine map" if native else "Back to AES's field, and the affine map")
        last = Affine.of(self.inside(affine) if native else lambda code: affine(self.to_aes[code]))
        circuit.outputs, circuit.inverted = circuit.linear(last, byte), last.constant
        return circuit


def _product(circuit: Circuit, a: list[str], b: list[str]) -> list[str]:
    """The sum of a z^j over the bits j of b. Each step from a z^j to the next costs one gate."""
    multiples = [a]
    for _ in range(3):
        a0, a1, a2, a3 = multiples[-1]
        multiples.append([a3, circuit.gate(a0, "^", a3), a1, a2])
    terms = [[circuit.gate(bit, "&", b[j]) for bit in multiples[j]] for j in range(4)]
    halves = (circuit.sums(zip(*terms[j : j + 2], strict=True)) for j in (0, 2))
    return circuit.sums(zip(*halves, strict=True))


def _nibble_function(circuit: Circuit, function: Callable[[int], int], x: list[str]) -> list[str]:
    """Any function that maps 0 to 0, from its algebraic normal form."""

    def product(mask: int) -> str:
        return reduce(lambda a, b: circuit.gate(a, "&", b), (x[j] for j in range(4) if mask >> j & 1))

    tables = [[function(n) >> i for n in range(16)] for i in range(4)]
    return circuit.sums([product(mask) for mask in monomials(table.__getitem__, 4)] for table in tables)


def map_circuit(matrix: Affine) -> Circuit:
    circuit = Circuit(BYTE)
    circuit.begin("")
    circuit.outputs = circuit.linear(matrix, BYTE)
    return circuit


def _fields() -> list[Composite]:
    """Every constant c that makes a field, each with its eight isomorphisms."""
    roots = [z for z in range(256) if power(z, 4) == z ^ 1]
    return [Composite(z, y) for y in range(256) if power(y, 16) == y ^ 1 for z in roots]


@cache
def smallest() -> Composite:
    """The field whose S-box has the least product of gates and depth."""
    return min(_fields(), key=lambda field: (sbox := field.sbox()).size * sbox.depth)


@cache
def smallest_native() -> Composite:
    """Mathew's search: the field with the fewest gates in a whole 8-bit core."""
    uses = {"into": 3, "back": 1, "twice": 4}

    def gates(field: Composite) -> int:
        maps = sum(uses[name] * map_circuit(matrix).size for name, matrix in field.maps().items())
        return field.sbox(native=True).size + maps

    return min(_fields(), key=gates)
