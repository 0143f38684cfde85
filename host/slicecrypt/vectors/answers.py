"""Working a vector out, on a board or with pycryptodome."""

from collections.abc import Callable
from typing import Any

from Crypto.Cipher import AES

from slicecrypt.device.board import Board
from slicecrypt.device.modes import BLOCK
from slicecrypt.support.errors import TagError
from slicecrypt.vectors.record import Vector

_MONTE_CARLO_BLOCKS = 1000


def is_sound(vector: Vector) -> bool:
    """Whether pycryptodome passes the vector. If not, a failure is no evidence against the board."""
    key, chain = vector.settings.key, vector.iv
    if vector.settings.mode == "gcm":
        cipher = AES.new(key, AES.MODE_GCM, nonce=vector.iv, mac_len=len(vector.tag))
        return agree(_authenticated(cipher, vector, ValueError), vector)

    def process(given: bytes) -> bytes:
        nonlocal chain
        answer = vector.settings.reference(chain, given, vector.sector_size)
        chain = vector.settings.chain_after(chain, given, answer)
        return answer

    return agree(answer_of(process, vector), vector)


def answer_on(board: Board, vector: Vector) -> bytes | None:
    """In the form of `Vector.answer`."""
    key, mode = vector.settings.key, vector.settings.mode
    if mode == "gcm":
        return _authenticated(board.new(key, "gcm", vector.iv, mac_len=len(vector.tag)), vector, TagError)
    cipher = board.new(key, mode, vector.iv or None, sector_size=vector.sector_size)
    return answer_of(cipher.decrypt if vector.settings.decrypt else cipher.encrypt, vector)


def _authenticated(cipher: Any, vector: Vector, rejection: type[Exception]) -> bytes | None:
    cipher.update(vector.aad)
    if not vector.settings.decrypt:
        return b"".join(cipher.encrypt_and_digest(vector.given))
    try:
        return bytes(cipher.decrypt_and_verify(vector.given, vector.tag))
    except rejection:
        return None


def agree(got: bytes | None, vector: Vector) -> bool:
    if got is None or vector.bits is None:
        return got == vector.answer
    unused = 8 * len(got) - vector.bits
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
