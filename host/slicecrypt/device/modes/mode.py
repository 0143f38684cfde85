"""What the host needs to know of a mode. Each mode's module fills it in."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

from slicecrypt.device.packets import BLOCK
from slicecrypt.device.registers import KEY_BITS
from slicecrypt.device.transfer import Transfer
from slicecrypt.support.errors import InputError


@dataclass(frozen=True)
class Message:
    """A whole message, with its key and direction."""

    key: bytes = field(repr=False)
    decrypt: bool
    iv: bytes
    text: bytes = field(repr=False)
    aad: bytes = field(default=b"", repr=False)
    tag: bytes = field(default=b"", repr=False)  #: to check, or when encrypting only its length counts
    sector_size: int | None = None  #: if the text is several sectors


@dataclass(frozen=True)
class Keying:
    """What a transfer sets the engine to."""

    key: bytes = field(repr=False)
    key_bits: int
    mode: str
    decrypt: bool


class Mode(ABC):
    name: str
    constant: int  #: pycryptodome's number for it
    iv_bytes = BLOCK  #: the usual length of its IV, tweak or nonce, or 0 without one
    whole_blocks = False  #: it takes nothing less, so a file is padded
    least_text = 0  #: bytes
    inverse = False  #: its decryption needs a core that decrypts
    encrypts = True  #: or it only gives a tag
    has_aad = False
    has_sectors = False
    tag_lengths: tuple[int, ...] = ()
    keys = 1  #: AES keys, end to end
    key_sizes: tuple[int, ...] = KEY_BITS  #: of each
    key_rule = "AES takes 16, 24 or 32"

    #: Makes a cipher from an `Engine`, the key, and the arguments of `Board.new` that the mode takes.
    new: Callable[..., Any]

    def __str__(self) -> str:
        return self.name.upper()

    @property
    def key_lengths(self) -> tuple[int, ...]:
        return tuple(self.keys * bits // 8 for bits in self.key_sizes)

    def key_bits(self, key: bytes) -> int:
        return 8 * len(key) // self.keys

    def keying(self, key: bytes, decrypt: bool) -> Keying:
        return Keying(key, self.key_bits(key), self.name, decrypt)

    def check_key(self, key: bytes) -> None:
        if len(key) not in self.key_lengths:
            *some, last = (str(2 * size) for size in self.key_lengths)
            raise InputError(
                f"the key is {len(key)} bytes; {self.key_rule} ({', '.join(some)} or {last} hex digits)"
            )

    def check_iv(self, iv: bytes | None) -> None:
        if not self.iv_bytes:
            if iv:
                raise InputError(f"{self} takes no IV")
        elif iv is None:
            raise InputError(f"{self} needs an IV of {BLOCK} bytes (32 hex digits)")
        elif len(iv) != BLOCK:
            raise InputError(f"the IV is {len(iv)} bytes; {self} takes {BLOCK} (32 hex digits)")

    @abstractmethod
    def reference(self, message: Message) -> tuple[bytes, bytes]:
        """What pycryptodome makes of it: the output text, and the right tag if the mode has one."""

    @abstractmethod
    def transfer(self, message: Message) -> Transfer:
        """The same, for a board to work out."""

    def chain_after(self, chain: bytes, given: bytes, answer: bytes, decrypt: bool) -> bytes:
        """The IV of the rest of a message, once these whole blocks have gone in and come out."""
        return chain
