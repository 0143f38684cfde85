"""GF((2^4)^2) for Ueno's round: its bases, the merged linear maps, and the search for the offset.

GF(2^4) is spanned by beta^1 .. beta^4, where beta^5 = 1. A byte is h alpha + l alpha^16, with h in the
top nibble and alpha + alpha^16 = 1. The inversion gives each nibble on the redundant basis
beta^0 .. beta^4, so the maps that follow it have ten inputs. Section and equation numbers are those of
Ueno et al., "High Throughput/Gate AES Hardware Architectures Based on Datapath Compression" (2020).
"""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from functools import cache, cached_property

from slicecrypt.dev.gen import aes_field
from slicecrypt.dev.gen.aes_field import affine, inverse, inverse_affine, multiply, power
from slicecrypt.dev.gen.gf2 import Affine, span

#: How many bytes pass through each map in one cycle: 16 a state or key, and 4 in SubWord.
ENCRYPT_USES = {"to_tower": 32, "from_tower": 16, "phi": 20, "omega1": 16}
DECRYPT_USES = dict.fromkeys(("lambda1", "lambda14", "lambda11", "lambda13", "lambda9"), 16)

_AFFINE = [affine(x) for x in range(256)]
_INVERSE_AFFINE = [inverse_affine(x) for x in range(256)]


@cache
def _times(factor: int) -> list[int]:
    return span(multiply(factor, 1 << j) for j in range(8))


@dataclass(frozen=True)
class Tower:
    """One isomorphism, given by the images of alpha and beta in AES's field."""

    alpha: int
    beta: int

    @cached_property
    def redundant_basis(self) -> list[int]:
        return [
            multiply(half, power(self.beta, i)) for half in (self.alpha ^ 1, self.alpha) for i in range(5)
        ]

    @cached_property
    def to_aes(self) -> list[int]:
        """The paper's inverse isomorphic mapping, as a table."""
        return span(element for i, element in enumerate(self.redundant_basis) if i % 5)

    @cached_property
    def from_aes(self) -> dict[int, int]:
        return {element: code for code, element in enumerate(self.to_aes)}

    @cached_property
    def nibbles(self) -> list[int]:
        """The element of AES's field that each nibble stands for."""
        return span(power(self.beta, i) for i in range(1, 5))

    @property
    def square_and_scale(self) -> Affine:
        """x -> alpha^17 x^2 on a nibble: the linear part of a byte's norm."""
        scale = power(self.alpha, 17)
        return Affine.of(lambda x: self.nibbles.index(multiply(scale, power(self.nibbles[x], 2))), 4)

    def isomorphisms(self) -> Iterator["Tower"]:
        """The eight embeddings of this tower. They all have the same inversion circuit."""
        return (Tower(power(self.alpha, 1 << i), power(self.beta, 1 << i)) for i in range(8))

    def maps(self, offset: int) -> dict[str, Affine]:
        """Every linear map of the round and the key schedule (equations 14 and 15), by name."""
        up, down = _times(offset), _times(inverse(offset))
        basis = [self.to_aes[1 << j] for j in range(8)]

        def into_tower(function: Callable[[int], int], inputs: list[int], constant: bool) -> Affine:
            zero = self.from_aes[function(0)]
            return Affine(tuple(self.from_aes[function(x)] ^ zero for x in inputs), zero if constant else 0)

        def omega(u: int, constant: bool) -> Affine:
            return into_tower(lambda x: up[_times(u)[_AFFINE[up[x]]]], self.redundant_basis, constant)

        def lambda_(v: int, constant: bool) -> Affine:
            return into_tower(lambda x: down[_INVERSE_AFFINE[_times(v)[down[x]]]], basis, constant)

        # A sum takes its constant once: from three copies of phi, or from lambda14.
        return {
            "to_tower": Affine.of(lambda x: self.from_aes[up[x]]),
            "from_tower": Affine(tuple(down[x] for x in basis)),
            "phi": omega(1, constant=True),
            "omega1": omega(3, constant=False),
            **{f"lambda{v}": lambda_(v, constant=v in (1, 14)) for v in (1, 14, 11, 13, 9)},
        }


@dataclass(frozen=True)
class Choice:
    """An isomorphism and a multiplicative offset, with the maps that they give."""

    tower: Tower
    offset: int
    maps: Mapping[str, Affine]

    def weight(self, decrypt: bool) -> int:
        """The Hamming weight of all matrices in a core: what section 3.3 minimises."""
        uses = ENCRYPT_USES | DECRYPT_USES if decrypt else ENCRYPT_USES
        return sum(count * self.maps[name].weight for name, count in uses.items())

    def round_constants(self) -> list[int]:
        return [self.maps["to_tower"](aes_field.power(2, i)) for i in range(10)]


@cache
def tower() -> Tower:
    """The tower whose norm takes the fewest XORs."""
    beta = next(x for x in range(2, 256) if power(x, 5) == 1)
    towers = (Tower(alpha, beta) for alpha in range(256) if alpha ^ power(alpha, 16) == 1)
    return min(towers, key=lambda candidate: candidate.square_and_scale.weight)


@cache
def _candidates() -> list[Choice]:
    return [Choice(t, offset, t.maps(offset)) for t in tower().isomorphisms() for offset in range(1, 256)]


def search(decrypt: bool, use_offset: bool) -> Choice:
    """The lightest matrices over all 8 isomorphisms, and all 255 offsets or only the offset 1."""
    allowed = (choice for choice in _candidates() if use_offset or choice.offset == 1)
    return min(allowed, key=lambda choice: choice.weight(decrypt))
