"""XTS (SP 800-38E): sectors, each with a tweak that counts up little-endian."""

from collections.abc import Iterator
from functools import partial

from Crypto.Cipher import AES
from Crypto.Util.strxor import strxor

from slicecrypt.device.cipher import DIFFERS, BaseCipher, one_of
from slicecrypt.device.link import Link, Request
from slicecrypt.device.modes.mode import Message, Mode
from slicecrypt.device.packets import BLOCK, Packet
from slicecrypt.device.requests import write
from slicecrypt.device.transfer import Engine, Progress, Step, Transfer
from slicecrypt.support.errors import CheckError, InputError

MOST_SECTOR = BLOCK << 20
SECTOR_SIZE = 512  #: of a file, by default


def check_sector(size: object, what: str = "a sector") -> None:
    if not (isinstance(size, int) and BLOCK <= size <= MOST_SECTOR):
        raise InputError(
            f"{what} is {size!r} bytes, but an XTS unit has at least 16 bytes, and at most 16 MiB"
        )


def check_sectors(total: int, size: int) -> None:
    """`total` bytes, in sectors of `size`."""
    check_sector(size)
    check_sector(total % size or size, "the last sector")


def tweak_step(sector_size: int, tweak_unit: int | None) -> int:
    """By how much the tweak grows from one sector to the next, if it counts units of this many bytes."""
    if tweak_unit is None:
        return 1
    if not (isinstance(tweak_unit, int) and tweak_unit > 0 and sector_size % tweak_unit == 0):
        raise InputError(f"the tweak's unit, {tweak_unit!r}, must divide the sector's {sector_size} bytes")
    return sector_size // tweak_unit


def tweak_of_sector(number: int, sector_size: int, tweak_unit: int | None = None) -> bytes:
    count = number * tweak_step(sector_size, tweak_unit)
    if not 0 <= count < 1 << 128:
        raise InputError("the first sector's number must be 0 or more, and its tweak must fit in 128 bits")
    return count.to_bytes(BLOCK, "little")


def _after(tweak: bytes, count: int) -> bytes:
    return ((int.from_bytes(tweak, "little") + count) % (1 << 128)).to_bytes(BLOCK, "little")


def _halves(key: bytes) -> tuple[bytes, bytes]:
    return key[: len(key) // 2], key[len(key) // 2 :]


def _reference_sector(key: bytes, tweak: bytes, data: bytes, decrypt: bool) -> bytes:
    """On pycryptodome's ECB, as its version 3 has no XTS."""
    cipher, tweaker = (AES.new(half, AES.MODE_ECB) for half in _halves(key))
    masks, mask = bytearray(), int.from_bytes(tweaker.encrypt(tweak), "little")
    for _ in range(0, len(data), BLOCK):
        masks += mask.to_bytes(BLOCK, "little")
        mask = mask << 1 ^ (1 << 128 | 0x87 if mask >> 127 else 0)

    def masked(blocks: bytes, masks: bytearray) -> bytes:
        return strxor((cipher.decrypt if decrypt else cipher.encrypt)(strxor(blocks, masks)), masks)

    tail = len(data) % BLOCK
    if not tail:
        return masked(data, masks)
    # Ciphertext stealing. Decryption uses the last two masks the other way round.
    first, second = masks[-2 * BLOCK : -BLOCK], masks[-BLOCK:]
    if decrypt:
        first, second = second, first
    whole = masked(data[:-tail], masks[: -2 * BLOCK] + first)
    stolen = whole[-BLOCK:]
    return whole[:-BLOCK] + masked(data[-tail:] + stolen[tail:], second) + stolen[:tail]


class _Sectors(Transfer):
    def __init__(self, message: Message, step: int) -> None:
        super().__init__(XTS.keying(message.key, message.decrypt))
        self._message, self._step = message, step
        self._mask = b""  #: that of the next block, inside a sector

    def steps(self, link: Link) -> Iterator[Step]:
        data, at = self._message.text, len(self.text)
        size = self._message.sector_size or len(data)
        # The rest of a sector is a sector too, whose tweak encrypts to the next block's mask.
        resumed = self._mask and AES.new(_halves(self._message.key)[1], AES.MODE_ECB).decrypt(self._mask)
        while at < len(data):
            sector, inside = divmod(at, size)
            left = min(size - inside, len(data) - at)
            # Stealing needs the last whole block in the same packet as the part of one.
            count = left if left < link.payload + BLOCK else link.payload
            iv = resumed if inside else _after(self._message.iv, sector * self._step)
            packet = Packet(
                write("IV", iv) if iv else Request(),
                data[at : at + count],
                more=count < left,
                flags={"carry_on": not iv},
                steals=count % BLOCK != 0,
                saves=("IV",) if count < left else (),
            )
            yield Step(packet.commands(link.payload), partial(self._confirm, packet))
            at, resumed = at + count, b""

    def _confirm(self, packet: Packet, reply: bytes) -> None:
        answer = packet.answer(reply)
        self.text += answer.text
        self._mask = answer.saved


class XtsCipher(BaseCipher):
    """Made by `Board.new`. Each call takes the next sector, or with a `sector_size` any number of them."""

    def __init__(
        self,
        engine: Engine,
        key: bytes,
        iv: bytes | None,
        verify: bool,
        *,
        tweak: bytes | None = None,
        sector_size: int | None = None,
        tweak_unit: int | None = None,
    ) -> None:
        super().__init__(XTS.name)
        first = one_of(iv=iv, tweak=tweak)
        XTS.check_iv(first)
        if sector_size is not None:
            check_sector(sector_size)
        elif tweak_unit is not None:
            raise InputError("tweak_unit needs a sector_size")
        self._engine, self._key, self._verify = engine, key, verify
        #: The first sector's tweak.
        self.iv = self.IV = self.tweak = first or b""
        self.sector_size, self._step = sector_size, tweak_step(sector_size or 0, tweak_unit)
        self._one_sector = tweak is not None and not sector_size
        self._sectors = 0  #: so far
        self._cut_short = False

    def _process(self, data: bytes, decrypt: bool, progress: Progress | None) -> bytes:
        # pycryptodome takes further calls for more of the same sector, so neither reading is safe.
        if self._one_sector and self._sectors:
            raise InputError("with tweak=, a cipher takes one whole sector: give iv= for a run of sectors")
        size = self.sector_size or len(data)
        check_sectors(len(data), size)
        if not data:
            return b""
        if self._cut_short:
            raise InputError(f"only the last sector may be shorter than {size} bytes")
        tweak = _after(self.iv, self._sectors * self._step)
        message = Message(self._key, decrypt, tweak, data, sector_size=size)
        transfer = _Sectors(message, self._step)
        self._engine([transfer], progress)
        if self._verify and transfer.text != XTS.reference(message, self._step)[0]:
            raise CheckError(DIFFERS)
        self._sectors += -(-len(data) // size)
        self._cut_short, self._decrypts = len(data) % size != 0, decrypt
        return bytes(transfer.text)


class Xts(Mode):
    name, constant = "xts", 16  # which pycryptodome 3 lacks
    least_text = BLOCK
    inverse = has_sectors = True
    keys, key_sizes = 2, (128, 256)
    key_rule = "XTS takes 32 or 64, the data key and then the tweak key"
    new = XtsCipher

    def check_key(self, key: bytes) -> None:
        super().check_key(key)
        if len(set(_halves(key))) == 1:
            raise InputError("the two XTS keys are equal: the halves of the key must differ")

    def check_iv(self, iv: bytes | None) -> None:
        if iv is None:
            raise InputError("XTS needs the first sector's tweak as an IV of 16 bytes, or --first-sector")
        super().check_iv(iv)

    def reference(self, message: Message, step: int = 1) -> tuple[bytes, bytes]:
        data, size = message.text, message.sector_size or len(message.text)
        sectors = (
            _reference_sector(
                message.key, _after(message.iv, n * step), data[at : at + size], message.decrypt
            )
            for n, at in enumerate(range(0, len(data), size))
        )
        return b"".join(sectors), b""

    def transfer(self, message: Message) -> Transfer:
        return _Sectors(message, 1)


XTS = Xts()
