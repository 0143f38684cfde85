"""The modes. Each is one module here, and other code asks it for facts rather than compare its name."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from Crypto.Cipher import AES

from slicecrypt.device import registers
from slicecrypt.device.modes.cbc import CBC
from slicecrypt.device.modes.ccm import CCM
from slicecrypt.device.modes.cmac import CMAC
from slicecrypt.device.modes.ctr import CTR
from slicecrypt.device.modes.ecb import ECB
from slicecrypt.device.modes.gcm import GCM, SHORT_NONCE
from slicecrypt.device.modes.mode import Message, Mode
from slicecrypt.device.modes.xts import XTS
from slicecrypt.device.packets import BLOCK
from slicecrypt.support.errors import InputError

__all__ = [
    "ALL_MODES",
    "BLOCK",
    "SHORT_NONCE",
    "Message",
    "Mode",
    "Settings",
    "find",
    "mode_mask",
    "mode_name",
]

ALL_MODES = registers.MODES | registers.PACKET_MODES  #: the hardware's number for each name
_BY_NAME = {mode.name: mode for mode in (ECB, CBC, CTR, GCM, XTS, CCM, CMAC)}
_NUMBERED = {number: name[5:].lower() for name, number in vars(AES).items() if name.startswith("MODE_")}
_NUMBERED |= {mode.constant: name for name, mode in _BY_NAME.items()}


def find(mode: str | int) -> Mode:
    """By a name in any case, or a MODE_ number."""
    name = _NUMBERED.get(mode, str(mode)) if type(mode) is int else str(mode).lower()
    if name not in ALL_MODES:  # the nearest name would be no advice: no mode stands in for another
        raise InputError(f"unknown mode {name!r}; the modes on offer are {', '.join(sorted(ALL_MODES))}")
    return _BY_NAME[name]


def mode_name(mode: str | int) -> str:
    return find(mode).name


def mode_mask(modes: Iterable[str]) -> int:
    """The parameter MODES that builds these."""
    return sum({1 << ALL_MODES[mode_name(mode)] for mode in modes})


@dataclass(frozen=True)
class Settings:
    """A key, a mode's name and a direction."""

    key: bytes = field(repr=False)
    mode: str
    decrypt: bool

    @property
    def key_bits(self) -> int:
        """Of AES: XTS has two such keys."""
        return find(self.mode).key_bits(self.key)

    def chain_after(self, chain: bytes, given: bytes, answer: bytes) -> bytes:
        """The chaining value once these whole blocks have gone in and come out."""
        return find(self.mode).chain_after(chain, given, answer, self.decrypt)

    def reference(self, chain: bytes, data: bytes) -> bytes:
        """The text that pycryptodome makes of a whole message."""
        return find(self.mode).reference(Message(self.key, self.decrypt, chain, data))[0]
