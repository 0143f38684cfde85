"""Cycle counts of packets that follow each other on the chip, each with a new IV."""

from dataclasses import dataclass
from functools import partial

from Crypto.Util.strxor import strxor

from slicecrypt.bench import pattern
from slicecrypt.bench.timer import first_iv, number, timed, timing
from slicecrypt.device.board import Board
from slicecrypt.device.link import Request
from slicecrypt.device.modes import BLOCK, Message, Settings, find
from slicecrypt.device.modes.ccm import CCM
from slicecrypt.device.modes.tagged import Position, TaggedMode
from slicecrypt.device.packets import padded
from slicecrypt.device.requests import exchange, loading, write
from slicecrypt.support.errors import InputError, UnsupportedError

MOST_BYTES = 0xFFFF
_FILLING_BLOCKS = 240  #: more than any engine holds
_MEASURED_BLOCKS = 1500
_COUNTS = (2, 6, 12, 24, 60, 120)  #: with many divisors, as a core's blocks may travel in groups


@dataclass(frozen=True)
class Shape:
    text_bytes: int
    aad_bytes: int = 0

    def __post_init__(self) -> None:
        for what, size in (("text", self.text_bytes), ("AAD", self.aad_bytes)):
            if not (isinstance(size, int) and 0 <= size <= MOST_BYTES):
                raise InputError(
                    f"a benchmark's packet has 0 to {MOST_BYTES:,} bytes of {what}, not {size!r}"
                )

    def objection(self, mode: str) -> str | None:
        """Why this mode has no such packets, or None if it has."""
        rules = find(mode)
        if self.aad_bytes and not rules.has_aad:
            return f"{rules} has no AAD"
        if rules.tag_lengths:
            return None
        if self.text_bytes < rules.least_text:
            return f"{rules} needs at least {rules.least_text} bytes"
        if rules.whole_blocks and self.text_bytes % BLOCK:
            return f"{rules} takes whole 16-byte blocks, not {self.text_bytes} bytes"
        return None if self.text_bytes else "only a packet with a tag can be without text"

    def blocks(self, mode: str) -> int:
        return -(-self.aad_bytes // BLOCK) + -(-self.text_bytes // BLOCK) + bool(find(mode).tag_lengths)


def cycles_per_packet(board: Board, settings: Settings, shape: Shape) -> float:
    """The difference between two runs, so that key setup and the filling of the pipeline drop out."""
    if reason := shape.objection(settings.mode):
        raise InputError(reason)
    blocks = shape.blocks(settings.mode)
    few = 1 + -(-_FILLING_BLOCKS // blocks)
    extra = max(count for count in _COUNTS if count == _COUNTS[0] or count * blocks <= _MEASURED_BLOCKS)
    short, long = (board.run(partial(run, board, settings, shape, count)) for count in (few, few + extra))
    return (long - short) / extra


def run(board: Board, settings: Settings, shape: Shape, count: int) -> int:
    """One try at `count` packets. It gives their cycles."""
    if not board.identity.bench_packets:
        raise UnsupportedError("this board's benchmark can't send packets: build it again from these sources")
    size, iv = BLOCK * shape.blocks(settings.mode), first_iv(settings)
    given, output = pattern.generated(count * size // BLOCK, board.identity.bench_width), bytearray()
    for index in range(count):
        own_iv = iv and strxor(iv, (count - 1 - index).to_bytes(BLOCK, "little"))
        output += _output(settings, shape, own_iv, given[index * size : (index + 1) * size])
    start = loading(settings, iv) + _header(settings, shape.aad_bytes)
    start += write("PACKET", text_bytes=shape.text_bytes, tag_bytes=BLOCK) + timing("benchmark")
    return timed(board, settings, start + write("BENCH_PACKETS", count=count - 1), bytes(output))


def _header(settings: Settings, aad_bytes: int) -> Request:
    rules = find(settings.mode)
    return (
        write("HEADER", aad_bytes=aad_bytes, nonce_bytes=rules.iv_bytes) if rules.tag_lengths else Request()
    )


def _output(settings: Settings, shape: Shape, iv: bytes, blocks: bytes) -> bytes:
    """A tag that is checked does not come out. It is the generator's, and so a wrong one."""
    rules, aad = find(settings.mode), blocks[: shape.aad_bytes]
    text = blocks[len(padded(aad)) :][: shape.text_bytes]
    answer, tag = rules.reference(Message(settings.key, settings.decrypt, iv[: rules.iv_bytes], text, aad))
    return padded(aad) + padded(answer) + (bytes(len(tag)) if settings.decrypt else tag)


def key_setup_and_latency(board: Board, settings: Settings) -> tuple[int, int]:
    """One try. A message's first packet sets the keys up, and its second is a lone block."""
    rules, iv = find(settings.mode), first_iv(settings)
    aad = BLOCK if rules is CCM else 0  # CCM's text goes through the core twice, and its AAD once
    start = loading(settings, iv) + _header(settings, aad)
    if isinstance(rules, TaggedMode):
        start += rules.opening(
            Position(iv[: rules.iv_bytes], BLOCK, aad_total=3 * aad, text_total=3 * BLOCK)
        )[0]

    def one_block(source: str, carry_on: bool) -> Request:
        shape = write("PACKET", text_bytes=BLOCK - aad, tag_bytes=BLOCK, more=1, carry_on=carry_on)
        return timing(source) + shape + write("SEND") + exchange(bytes(BLOCK))

    board.link.ask(start + one_block("key_setup", False))
    key_setup = number(board, "TIMER")
    board.link.ask(one_block("latency", True))
    return key_setup, number(board, "TIMER")
