"""AES cores for Xilinx FPGAs, and the host that drives and measures them.

with slicecrypt.connect("sim://ttable32") as board:
    ciphertext = board.new(key, "cbc", iv=iv).encrypt(plaintext)
"""

from collections.abc import Iterable
from pathlib import Path

import serial

from slicecrypt.device.board import Board, connect
from slicecrypt.device.link.ports import SCHEMES
from slicecrypt.device.modes.cbc import CBC
from slicecrypt.device.modes.ccm import CCM, CcmCipher
from slicecrypt.device.modes.chained import Cipher
from slicecrypt.device.modes.cmac import CMAC, Mac
from slicecrypt.device.modes.ctr import CTR
from slicecrypt.device.modes.ecb import ECB
from slicecrypt.device.modes.gcm import GCM, GcmCipher
from slicecrypt.device.modes.xts import XTS, XtsCipher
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
    "MODE_CCM",
    "MODE_CMAC",
    "MODE_CTR",
    "MODE_ECB",
    "MODE_GCM",
    "MODE_XTS",
    "Board",
    "CcmCipher",
    "CheckError",
    "Cipher",
    "GcmCipher",
    "InputError",
    "LinkError",
    "Mac",
    "SlicecryptError",
    "TagError",
    "ToolError",
    "UnsupportedError",
    "XtsCipher",
    "__version__",
    "connect",
]

#: The same numbers as pycryptodome's, so that either may be given.
MODE_ECB, MODE_CBC, MODE_CTR, MODE_GCM = ECB.constant, CBC.constant, CTR.constant, GCM.constant
MODE_XTS, MODE_CCM, MODE_CMAC = XTS.constant, CCM.constant, CMAC.constant


def _virtual_port(url: str, core_files: Iterable[Path | str]) -> serial.SerialBase:
    from slicecrypt.sim.port import VirtualPort  # a real board needs none of the simulator

    return VirtualPort.from_url(url, core_files)


SCHEMES["sim://"] = _virtual_port
