"""XTS sectors on a board."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from slicecrypt.device import modes, xts_reference
from slicecrypt.device.cipher import DIFFERS, BaseCipher, Progress, as_bytes
from slicecrypt.device.link import Request
from slicecrypt.device.modes import BLOCK, Settings, tweak_after
from slicecrypt.device.packets import Packet, served
from slicecrypt.device.requests import write
from slicecrypt.support.errors import CheckError, InputError

if TYPE_CHECKING:
    from slicecrypt.device.board import Board


def transfer(
    board: "Board", settings: Settings, tweak: bytes, data: bytes, size: int, progress: Progress | None
) -> bytes:
    """Sectors of `size` bytes, from the one with this tweak on."""
    answer = bytearray()
    mask = b""  #: that of the next block, inside a sector

    def packets() -> Iterator[Packet]:
        at = len(answer)
        resumed = xts_reference.tweak_of(settings.key, mask) if mask else None
        while at < len(data):
            sector, inside = divmod(at, size)
            left = min(size - inside, len(data) - at)
            # Stealing needs the last whole block in the same packet as the part of one.
            count = left if left < board.link.payload + BLOCK else board.link.payload
            iv = resumed if inside else tweak_after(tweak, sector)
            yield Packet(
                write("IV", iv) if iv else Request(),
                data[at : at + count],
                more=count < left,
                flags={"carry_on": not iv},
                steals=count % BLOCK != 0,
                saves=("IV",) if count < left else (),
            )
            at, resumed = at + count, None

    def attempt() -> None:
        nonlocal mask
        for got in served(board.link, settings, packets()):
            answer.extend(got.text)
            mask = got.saved
            if progress:
                progress(len(got.text))

    board.run(attempt)
    return bytes(answer)


class XtsCipher(BaseCipher):
    """Made by `Board.new`. Each call takes the next sector, or with a `sector_size` any number of them."""

    mode = "xts"

    def __init__(
        self,
        board: "Board",
        key: bytes,
        iv: bytes | None,
        sector_size: int | None,
        verify: bool,
        one_sector: bool = False,
    ) -> None:
        super().__init__()
        self._board, self._key, self._verify = board, as_bytes("the key", key), verify
        modes.check_key(self._key, "xts")
        modes.check_iv("xts", None if iv is None else as_bytes("the tweak", iv))
        if sector_size is not None:
            modes.check_sector(sector_size)
        #: The first sector's tweak.
        self.iv = self.IV = self.tweak = as_bytes("the tweak", iv)
        self.sector_size, self._one_sector = sector_size, one_sector
        self._sectors = 0  #: so far
        self._cut_short = False

    def _process(self, data: bytes, decrypt: bool, progress: Progress | None) -> bytes:
        self._check_direction(decrypt)
        settings, size = Settings(self._key, "xts", decrypt), self.sector_size or len(data)
        self._board.identity.require("xts", settings.key_bits, decrypt)
        # pycryptodome takes further calls for more of the same sector, so neither reading is safe.
        if self._one_sector and self._sectors:
            raise InputError("with tweak=, a cipher takes one whole sector: give iv= for a run of sectors")
        modes.check_sector(size)
        if not data:
            return b""
        if self._cut_short:
            raise InputError(f"only the last sector may be shorter than {size} bytes")
        modes.check_sector(len(data) % size or size, "the last sector")
        tweak, starts = tweak_after(self.iv, self._sectors), range(0, len(data), size)
        answer = transfer(self._board, settings, tweak, data, size, progress)
        if self._verify and answer != settings.reference(tweak, data, size):
            raise CheckError(DIFFERS)
        self._sectors += len(starts)
        self._cut_short, self._decrypts = len(data) % size != 0, decrypt
        return answer
