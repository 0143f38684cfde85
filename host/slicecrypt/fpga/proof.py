"""Shows that a board holds a build and that it works: by its hash, and by known answers through its UART."""

from Crypto.Cipher import AES

from slicecrypt.device.board import Board
from slicecrypt.fpga.manifest import Manifest
from slicecrypt.support.errors import CheckError

_KEY = bytes(range(32))  #: its first 16, 24 and 32 bytes are the keys of FIPS 197, appendix C
_IV = bytes(range(240, 256))
_MESSAGE = bytes.fromhex("00112233445566778899aabbccddeeff") + bytes(range(100, 132))


def known_answers(board: Board, manifest: Manifest) -> int:
    """How many messages were checked: one for each of the core's keys, block modes and directions."""
    it = board.identity
    if it.source_hash != manifest.source_hash:
        raise CheckError(
            f"the board holds {it.core} ({it.source_hash}), and not this build ({manifest.source_hash})"
        )
    count = 0
    for bits in it.key_bits:
        key = _KEY[: bits // 8]
        ciphers = {
            "ecb": AES.new(key, AES.MODE_ECB).encrypt(_MESSAGE),
            "cbc": AES.new(key, AES.MODE_CBC, _IV).encrypt(_MESSAGE),
            "ctr": AES.new(key, AES.MODE_CTR, nonce=b"", initial_value=_IV).encrypt(_MESSAGE),
        }
        for mode in (mode for mode in ciphers if mode in it.modes):
            cases = [("encrypt", _MESSAGE, ciphers[mode]), ("decrypt", ciphers[mode], _MESSAGE)]
            for direction, given, wanted in cases[: 1 + it.decrypt]:
                cipher = board.new(key, mode, None if mode == "ecb" else _IV)
                if getattr(cipher, direction)(given) != wanted:
                    raise CheckError(
                        f"the board's AES-{bits} in {mode.upper()} does not {direction} correctly"
                    )
                count += 1
    return count
