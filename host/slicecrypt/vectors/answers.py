"""Working a vector out, on a board or with pycryptodome."""

from collections.abc import Callable

from slicecrypt.device.modes import BLOCK
from slicecrypt.vectors.record import Vector

_MONTE_CARLO_BLOCKS = 1000


def is_sound(vector: Vector) -> bool:
    """Whether pycryptodome passes the vector. If not, a failure is no evidence against the board."""
    chain = vector.iv

    def process(given: bytes) -> bytes:
        nonlocal chain
        answer = vector.settings.reference(chain, given)
        chain = vector.settings.chain_after(chain, given, answer)
        return answer

    return agree(answer_of(process, vector), vector)


def agree(got: bytes, vector: Vector) -> bool:
    unused = 0 if vector.bits is None else 8 * len(got) - vector.bits
    return int.from_bytes(got) >> unused == int.from_bytes(vector.expected) >> unused


def answer_of(process: Callable[[bytes], bytes], vector: Vector) -> bytes:
    if not vector.monte_carlo:
        return process(vector.given)
    # AESAVS, section 6.4. In ECB each output is the next input. In CBC it is the next but one, and
    # the IV is the second, so two blocks can make each trip.
    blocks = vector.given + vector.iv
    for _ in range(_MONTE_CARLO_BLOCKS * BLOCK // len(blocks)):
        blocks = process(blocks)
    return blocks[-BLOCK:]
