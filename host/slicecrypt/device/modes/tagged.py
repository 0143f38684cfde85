"""What GCM, CCM and CMAC share: a message goes as packets, and its last has a tag.

The engine's state is read after each other packet, so that the message can be taken up from there.
"""

from abc import abstractmethod
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from functools import partial

from slicecrypt.device.cipher import as_bytes
from slicecrypt.device.link import Link, Request
from slicecrypt.device.modes.mode import Message, Mode
from slicecrypt.device.packets import BLOCK, Packet, padded
from slicecrypt.device.registers import RESULTS
from slicecrypt.device.requests import write
from slicecrypt.device.transfer import Step, Transfer
from slicecrypt.support.errors import InputError, TagError
from slicecrypt.support.hexadecimal import parse_hex

HELD_BYTES = 1 << 16  #: that `update` collects before it sends any, to save trips


@dataclass(frozen=True)
class Position:
    """How far a message has got. With the key, it is all that the engine needs to take it up again."""

    nonce: bytes
    tag_bytes: int
    saved: bytes = field(default=b"", repr=False)  #: IV and HASH; empty before the first packet
    aad_bytes: int = 0
    text_bytes: int = 0
    aad_total: int | None = None  #: where it is known
    text_total: int | None = None


class TaggedMode(Mode):
    tag_rule: str

    def check_tag_length(self, size: object) -> None:
        if not isinstance(size, int) or size not in self.tag_lengths:
            raise InputError(f"in {self}, NIST allows tags of {self.tag_rule} bytes only, not {size!r}")

    def transfer(self, message: Message) -> Transfer:
        start = Position(
            message.iv, len(message.tag), aad_total=len(message.aad), text_total=len(message.text)
        )
        tag = message.tag if message.decrypt else bytes(len(message.tag))
        return Packets(self, message.key, message.decrypt, start, message.aad, message.text, tag)

    @abstractmethod
    def opening(self, at: Position) -> tuple[Request, bytes]:
        """The first packet's own registers, but for a saved IV, and a new message's leading section."""


class Packets(Transfer):
    """More AAD and text of a message. Only a `tag`, or filler in its place, ends the message."""

    def __init__(
        self, mode: TaggedMode, key: bytes, decrypt: bool, at: Position, aad: bytes, text: bytes, tag: bytes
    ) -> None:
        super().__init__(mode.keying(key, decrypt))
        self.position = self._start = at
        self._mode, self._aad, self._given, self._given_tag = mode, aad, text, tag

    def steps(self, link: Link) -> Iterator[Step]:
        at = self.position
        aad = memoryview(self._aad)[at.aad_bytes - self._start.aad_bytes :]
        text = memoryview(self._given)[len(self.text) :]
        (setup, lead), flags = self._mode.opening(at), {}
        if at.saved:
            setup, lead, flags = write("IV", at.saved[:BLOCK]) + setup, at.saved[BLOCK:], {"resume": 1}
        while True:
            own_aad, aad = bytes(aad[: link.payload]), aad[link.payload :]
            size = link.payload - len(padded(own_aad))
            own_text, text = bytes(text[:size]), text[size:]
            tag = b"" if aad or text else self._given_tag
            packet = Packet(
                setup + write("HEADER", aad_bytes=len(own_aad), nonce_bytes=len(at.nonce)),
                own_text,
                more=not tag,
                flags=flags | {"tag_bytes": at.tag_bytes},
                header=(lead, own_aad),
                tag=tag,
                saves=() if tag else ("IV", "HASH"),
            )
            yield Step(packet.commands(link.payload), partial(self._confirm, packet))
            if not (aad or text):
                return
            setup, lead, flags = Request(), b"", {"carry_on": 1}

    def _confirm(self, packet: Packet, reply: bytes) -> None:
        answer, at = packet.answer(reply), self.position
        self.position = replace(
            at,
            saved=answer.saved,
            aad_bytes=at.aad_bytes + len(packet.header[-1]),
            text_bytes=at.text_bytes + len(answer.text),
        )
        self.text += answer.text
        self.tag, self.authentic = answer.tag, answer.authentic


def tag_in_hex(text: str | bytes) -> bytes:
    return parse_hex(
        text if isinstance(text, str) else as_bytes("the tag", text).decode("latin-1"), "the tag"
    )


def check_received(tag: bytes, mac_len: int, option: str = "mac_len") -> None:
    if len(tag) != mac_len:
        raise TagError(f"MAC check failed: the tag is {len(tag)} bytes, but {option} is {mac_len}")


def check_authentic(done: Transfer) -> None:
    if not done.authentic:
        raise TagError(f"MAC check failed: {RESULTS['bad_tag'].doc}")
