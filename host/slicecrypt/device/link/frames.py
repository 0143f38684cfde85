"""The link's framing: SLIP (RFC 1055) around a body and its CRC-32. docs/shell.md has the protocol."""

import zlib

END, ESCAPE = b"\xc0", b"\xdb"
_ESCAPED_END, _ESCAPED_ESCAPE = b"\xdb\xdc", b"\xdb\xdd"
START_BAUD = 115_200  #: a rate that every adapter has
CRC_BYTES = 4
LONGEST = 1 << 16  #: bytes on the line; anything longer is noise


def _crc(body: bytes) -> bytes:
    return zlib.crc32(body).to_bytes(CRC_BYTES, "little")


def encode(body: bytes) -> bytes:
    return (body + _crc(body)).replace(ESCAPE, _ESCAPED_ESCAPE).replace(END, _ESCAPED_END) + END


class Decoder:
    """Finds the frames in bytes that come in pieces."""

    def __init__(self) -> None:
        self._rest = b""

    def feed(self, data: bytes) -> list[bytes | None]:
        """The body of each frame that `data` completes, or None for a damaged one."""
        *whole, rest = (self._rest + data).split(END)
        self._rest = rest[:LONGEST]
        return [_body(frame) for frame in whole if frame]


def _body(frame: bytes) -> bytes | None:
    plain = frame.replace(_ESCAPED_END, END).replace(_ESCAPED_ESCAPE, ESCAPE)
    body = plain[:-CRC_BYTES]
    return body if plain[-CRC_BYTES:] == _crc(body) else None
