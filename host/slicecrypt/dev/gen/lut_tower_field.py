"""GF(((2^2)^2)^2) in layers of six-input functions, and the search for the lightest way in and out.

A byte is a Y + b Y^16, a nibble a0 Z + a1 Z^4, and a pair of bits is on the basis W, W^2. Its code is
{b1, b0, a1, a0}. With e for the reciprocal of the byte's norm, the inverse is (b e) Y + (a e) Y^16.

The inverse of g x^(2^n) is that of x, to the same power and over g. So each direction may enter the
tower by any of 2,040 maps: g is the multiplicative offset of Ueno et al.
"""

import itertools
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cache, cached_property

from slicecrypt.dev.gen import gf2
from slicecrypt.dev.gen.aes_field import affine, inverse_affine, multiply, power
from slicecrypt.dev.gen.gf2 import Affine

LUT_INPUTS = 6
W = next(w for w in range(2, 256) if multiply(w, w) == w ^ 1)
PAIRS = gf2.span([W, W ^ 1])  #: the element that each two-bit code stands for
_SHORTLIST = 24

#: A function over GF(2), as a sum of products of named bits. The empty product is 1.
Polynomial = list[tuple[str, ...]]


@dataclass(frozen=True)
class Tower:
    y: int
    z: int

    @cached_property
    def nibbles(self) -> list[int]:
        return gf2.span(multiply(half, w) for half in (self.z, self.z ^ 1) for w in PAIRS[1:3])

    @cached_property
    def elements(self) -> list[int]:
        """The element of AES's field that each code stands for."""
        return gf2.span(
            multiply(half, self.nibbles[1 << n]) for half in (self.y, self.y ^ 1) for n in range(4)
        )

    @cached_property
    def norms(self) -> list[int]:
        return [self.nibbles.index(power(element, 17)) for element in self.elements]


def towers() -> Iterator[Tower]:
    """One of each set of towers that squaring turns into one another."""
    ys = {min(power(y, 1 << n) for n in range(8)) for y in range(256) if power(y, 16) == y ^ 1}
    return (Tower(y, z) for y in sorted(ys) for z in range(256) if power(z, 4) == z ^ 1)


@dataclass(frozen=True)
class Passage:
    """One direction's S-box is `leave`, after the tower's inversion, after `enter`."""

    enter: Affine
    leave: Affine

    @cached_property
    def rows(self) -> list[tuple[frozenset[int], int]]:
        """For each bit, which terms it has on the way in, and how many on the way out."""
        return [(frozenset(self.enter.row(i)), len(self.leave.row(i))) for i in range(8)]


@cache
def _times(factor: int) -> list[int]:
    return gf2.span(multiply(factor, 1 << j) for j in range(8))


def _passages(tower: Tower, decrypt: bool) -> Iterator[Passage]:
    code = {element: n for n, element in enumerate(tower.elements)}
    before = [inverse_affine(x) if decrypt else x for x in range(256)]
    after = [x if decrypt else affine(x) for x in range(256)]
    for n in range(8):
        raised = gf2.span(power(1 << j, 1 << n) for j in range(8))
        root = {image: x for x, image in enumerate(raised)}
        for offset in map(_times, range(1, 256)):
            yield Passage(
                Affine.of(lambda x: code[offset[raised[before[x]]]]),  # noqa: B023 - called at once
                Affine.of(lambda y: after[root[offset[tower.elements[y]]]]),  # noqa: B023
            )


def _luts(terms: int) -> int:
    """For a sum that the direction switches: five terms in the first LUT, and four more in each other."""
    return max(1, (terms + 2) // 4)


def cost(forward: Passage, backward: Passage) -> int:
    """LUTs a byte. On the way out the directions read different bytes, and decryption adds its key."""
    rows = zip(forward.rows, backward.rows, strict=True)
    return sum(_luts(len(in_f | in_b)) + _luts(out_f + out_b + 1) for (in_f, out_f), (in_b, out_b) in rows)


@cache
def search() -> tuple[Tower, Passage, Passage]:
    """The tower, and the passages of encryption and decryption, that take the fewest LUTs together."""

    def lightest(tower: Tower, decrypt: bool) -> list[Passage]:
        return sorted(_passages(tower, decrypt), key=lambda p: p.enter.weight + p.leave.weight)[:_SHORTLIST]

    candidates = (
        (tower, *pair)
        for tower in towers()
        for pair in itertools.product(lightest(tower, False), lightest(tower, True))
    )
    tower, forward, backward = min(candidates, key=lambda candidate: cost(candidate[1], candidate[2]))
    return tower, forward, backward


def polynomials(function: Callable[[int], int], inputs: list[str], outputs: int) -> list[Polynomial]:
    """Each bit of a function, whose argument has `inputs[0]` as its lowest bit."""
    table = [function(x) for x in range(1 << len(inputs))]
    return [
        [
            tuple(name for j, name in enumerate(inputs) if mask >> j & 1)
            for mask in gf2.monomials([y >> bit for y in table].__getitem__, len(inputs))
        ]
        for bit in range(outputs)
    ]


def support(polynomial: Polynomial) -> set[str]:
    return {name for product in polynomial for name in product}


def halves(polynomial: Polynomial) -> tuple[Polynomial, Polynomial] | None:
    """The part for a first LUT, and the rest, for a second LUT that adds the first. None if there is none."""
    for chosen in itertools.combinations(sorted(support(polynomial)), LUT_INPUTS):
        rest = [product for product in polynomial if not set(product) <= set(chosen)]
        if len(support(rest)) < LUT_INPUTS:
            return [product for product in polynomial if product not in rest], rest
    return None
