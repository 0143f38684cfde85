"""AES cores for Xilinx FPGAs, and the host that drives and measures them.

with slicecrypt.connect("sim://ttable32") as board:
    ciphertext = board.new(key, "cbc", iv=iv).encrypt(plaintext)
"""

from collections.abc import Iterable
from pathlib import Path

import serial

from slicecrypt.device.board import Board, connect
from slicecrypt.device.cipher import Cipher
from slicecrypt.device.gcm import GcmCipher
from slicecrypt.device.link.ports import SCHEMES
from slicecrypt.device.modes import MODE_CBC, MODE_CTR, MODE_ECB, MODE_GCM, MODE_XTS
from slicecrypt.device.xts import XtsCipher
from slicecrypt.support.errors import (
    CheckError,
    InputError,
    LinkError,
    SlicecryptError,
    TagError,
    ToolError,
    UnsupportedError,
)
from slicecrypt.support.version import __version__

__all__ = [
    "MODE_CBC",
    "MODE_CTR",
    "MODE_ECB",
    "MODE_GCM",
    "MODE_XTS",
    "Board",
    "CheckError",
    "Cipher",
    "GcmCipher",
    "InputError",
    "LinkError",
    "SlicecryptError",
    "TagError",
    "ToolError",
    "UnsupportedError",
    "XtsCipher",
    "__version__",
    "connect",
]


def _virtual_port(url: str, core_files: Iterable[Path | str]) -> serial.SerialBase:
    from slicecrypt.sim.port import VirtualPort  # a real board needs none of the simulator

    return VirtualPort.from_url(url, core_files)


SCHEMES["sim://"] = _virtual_port
