"""AES's field GF(2^8), and the S-box as FIPS 197 defines it: an inversion, then an affine map."""

MODULUS = 0x11B  #: x^8 + x^4 + x^3 + x + 1
AFFINE_CONSTANT = 0x63


def multiply(a: int, b: int) -> int:
    product = 0
    while b:
        if b & 1:
            product ^= a
        a = (a << 1) ^ (MODULUS if a & 0x80 else 0)
        b >>= 1
    return product


def power(a: int, exponent: int) -> int:
    result = 1
    while exponent:
        if exponent & 1:
            result = multiply(result, a)
        a = multiply(a, a)
        exponent >>= 1
    return result


def inverse(a: int) -> int:
    """The multiplicative inverse, with 0 mapped to itself."""
    return power(a, 254)


def _rotations(a: int, distances: tuple[int, ...]) -> int:
    total = 0
    for distance in distances:
        total ^= (a << distance | a >> (8 - distance)) & 0xFF
    return total


def affine(a: int) -> int:
    """The map that follows the inversion in SubBytes, with its constant."""
    return _rotations(a, (0, 1, 2, 3, 4)) ^ AFFINE_CONSTANT


def inverse_affine(a: int) -> int:
    """The map that precedes the inversion in InvSubBytes, with its constant."""
    return _rotations(a ^ AFFINE_CONSTANT, (1, 3, 6))


SBOX = tuple(affine(inverse(a)) for a in range(256))
INVERSE_SBOX = tuple(inverse(inverse_affine(a)) for a in range(256))
