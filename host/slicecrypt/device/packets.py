"""GCM and XTS packets over the link.

A message goes as packets of about a frame each. The engine's state is read after each, so that after a
fault the message is taken up from the last packet that was confirmed.
"""

from collections import deque
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from slicecrypt.device.link import Fault, Link, Request
from slicecrypt.device.modes import BLOCK, Settings
from slicecrypt.device.registers import REGISTERS, RESULTS
from slicecrypt.device.requests import exchange, loading, read, write
from slicecrypt.support.errors import InputError

_SETUP_BYTES = 160  #: of commands that may share a frame with a whole payload


@dataclass(frozen=True)
class Packet:
    setup: Request  #: writes the registers that differ from packet to packet, but for PACKET
    text: bytes = field(repr=False)
    more: bool
    flags: dict[str, int]  #: the other fields of PACKET
    header: tuple[bytes, ...] = field(default=(), repr=False)  #: GCM: the nonce or saved hash, and the AAD
    tag: bytes = field(default=b"", repr=False)
    steals: bool = False  #: XTS: the last block is needed before the one before it comes out
    saves: tuple[str, ...] = ()  #: the registers that hold the message's state


@dataclass(frozen=True)
class Answer:
    packet: Packet
    text: bytes = field(repr=False)
    tag: bytes = field(repr=False)
    saved: bytes = field(repr=False)
    authentic: bool


def padded(section: bytes) -> bytes:
    return section + bytes(-len(section) % BLOCK)


def served(link: Link, settings: Settings, packets: Iterable[Packet]) -> Iterator[Answer]:
    """One try at loading the key and sending the packets, with the line kept full."""
    waiting: deque[tuple[Packet, int]] = deque()

    def requests() -> Iterator[Request]:
        yield loading(settings, b"")
        for packet in packets:
            frames = _frames(link, _commands(packet, link.payload))
            waiting.append((packet, sum(frame.reply_bytes for frame in frames)))
            yield from frames

    received = b""
    for reply in link.stream(requests()):
        received += reply
        if received and len(received) == waiting[0][1]:
            yield _answer(waiting.popleft()[0], received)
            link.note_progress()
            received = b""


def _commands(packet: Packet, payload: int) -> Iterator[Request]:
    shape = write("PACKET", None, text_bytes=len(packet.text), more=packet.more, **packet.flags)
    yield packet.setup + shape + write("SEND")
    blocks = b"".join(map(padded, (*packet.header, packet.text, packet.tag)))
    in_turn = blocks[: -2 * BLOCK] if packet.steals else blocks
    for start in range(0, len(in_turn), payload):
        yield exchange(in_turn[start : start + payload])
    if packet.steals:
        yield from (write("DATA_IN", blocks[start : start + 4]) for start in range(-2 * BLOCK, -BLOCK, 4))
        yield exchange(blocks[-BLOCK:])
        yield from [read("DATA_OUT")] * 4
    yield from map(read, (*packet.saves, "RESULT", "STATUS"))


def _frames(link: Link, commands: Iterable[Request]) -> list[Request]:
    room, frames = min(link.room, link.payload + _SETUP_BYTES), list[Request]()
    for command in commands:
        if frames and len(frames[-1].commands) + len(command.commands) <= room:
            frames[-1] += command
        else:
            frames.append(command)
    return frames


def _answer(packet: Packet, reply: bytes) -> Answer:
    result, status = (int.from_bytes(word, "little") for word in (reply[-8:-4], reply[-4:]))
    if not REGISTERS["STATUS"].unpack(status)["configured"]:  # and so RESULT reads as `ok`
        raise Fault("the board was reset")
    if result not in (RESULTS["ok"].value, RESULTS["bad_tag"].value):
        cause = next((code.doc for code in RESULTS.values() if code.value == result), f"result {result}")
        raise InputError(f"the board refused a packet: {cause}")
    text_at = sum(len(padded(section)) for section in packet.header)
    tag_at = text_at + len(padded(packet.text))
    return Answer(
        packet,
        text=reply[text_at:][: len(packet.text)],
        tag=reply[tag_at:][: len(packet.tag)],
        saved=reply[tag_at + len(padded(packet.tag)) : -8],
        authentic=result == RESULTS["ok"].value,
    )
