"""One packet through the registers: its commands, and what its reply means."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from slicecrypt.device.link import Fault, Request
from slicecrypt.device.registers import REGISTERS, RESULTS
from slicecrypt.device.requests import exchange, read, write
from slicecrypt.support.errors import InputError

BLOCK = 16


def padded(section: bytes) -> bytes:
    return section + bytes(-len(section) % BLOCK)


@dataclass(frozen=True)
class Answer:
    text: bytes = field(repr=False)
    tag: bytes = field(repr=False)
    saved: bytes = field(repr=False)
    authentic: bool


@dataclass(frozen=True)
class Packet:
    setup: Request  #: writes the registers that differ from packet to packet, but for PACKET
    text: bytes = field(repr=False)
    more: bool
    flags: dict[str, int]  #: the other fields of PACKET
    header: tuple[bytes, ...] = field(default=(), repr=False)  #: the nonce or saved hash, and the AAD
    tag: bytes = field(default=b"", repr=False)
    steals: bool = False  #: the last block is needed before the one before it comes out
    saves: tuple[str, ...] = ()  #: the registers that hold the message's state

    def commands(self, payload: int) -> Iterator[Request]:
        """None has more than `payload` bytes of data."""
        shape = write("PACKET", None, text_bytes=len(self.text), more=self.more, **self.flags)
        yield self.setup + shape + write("SEND")
        blocks = b"".join(map(padded, (*self.header, self.text, self.tag)))
        in_turn = blocks[: -2 * BLOCK] if self.steals else blocks
        for start in range(0, len(in_turn), payload):
            yield exchange(in_turn[start : start + payload])
        if self.steals:
            yield from (write("DATA_IN", blocks[start : start + 4]) for start in range(-2 * BLOCK, -BLOCK, 4))
            yield exchange(blocks[-BLOCK:])
            yield from [read("DATA_OUT")] * 4
        yield from map(read, (*self.saves, "RESULT", "STATUS"))

    def answer(self, reply: bytes) -> Answer:
        """From the replies to `commands`, joined."""
        result, status = (int.from_bytes(word, "little") for word in (reply[-8:-4], reply[-4:]))
        if not REGISTERS["STATUS"].unpack(status)["configured"]:  # and so RESULT reads as `ok`
            raise Fault("the board was reset")
        if result not in (RESULTS["ok"].value, RESULTS["bad_tag"].value):
            cause = next((code.doc for code in RESULTS.values() if code.value == result), f"result {result}")
            raise InputError(f"the board refused a packet: {cause}")
        text_at = sum(len(padded(section)) for section in self.header)
        tag_at = text_at + len(padded(self.text))
        return Answer(
            text=reply[text_at:][: len(self.text)],
            tag=reply[tag_at:][: len(self.tag)],
            saved=reply[tag_at + len(padded(self.tag)) : -8],
            authentic=result == RESULTS["ok"].value,
        )
