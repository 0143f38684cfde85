"""One run of the on-chip benchmark, whose cycles count only if its signature is right."""

from slicecrypt.bench import pattern
from slicecrypt.device.board import Board
from slicecrypt.device.link import Fault, Request
from slicecrypt.device.modes import BLOCK, Settings, find
from slicecrypt.device.registers import TIMER_SOURCES
from slicecrypt.device.requests import read, write
from slicecrypt.support.errors import CheckError

_MOST_POLLS = 20_000


def first_iv(settings: Settings) -> bytes:
    """A counter that soon carries through all 128 bits."""
    return (-100).to_bytes(BLOCK, signed=True) if find(settings.mode).iv_bytes else b""


def timing(source: str) -> Request:
    return write("TIMER_SOURCE", source=TIMER_SOURCES[source].value)


def _status(board: Board) -> dict[str, int]:
    status = board.status()
    # Packets use up the IV of CBC and CTR, but only a reset clears CONFIG.
    if not status["configured"] and not any(board.link.ask(read("CONFIG"))):
        raise Fault("the board was reset")
    return status


def wait_for(board: Board, flag: str) -> None:
    for _ in range(_MOST_POLLS):
        if _status(board)[flag]:
            return
    raise CheckError(f"{board.identity.core} never finished, so there is no figure")


def number(board: Board, register: str) -> int:
    value = int.from_bytes(board.link.ask(read(register)), "little")
    _status(board)  # or the value is that of a reset
    return value


def timed(board: Board, settings: Settings, start: Request, output: bytes) -> int:
    """One try at the run that `start` sets off, which must give `output`. It gives TIMER."""
    board.link.ask(start)
    wait_for(board, "idle")
    got, cycles = number(board, "SIGNATURE"), number(board, "TIMER")
    expected = pattern.signature(output, board.identity.bench_width)
    if got != expected:
        raise CheckError(
            f"{board.identity.core} gave wrong data in AES-{settings.key_bits}-{settings.mode.upper()} "
            f"(signature {got:08x}, where pycryptodome gives {expected:08x}), so there is no figure"
        )
    return cycles
