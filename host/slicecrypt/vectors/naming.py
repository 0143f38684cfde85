"""Telling the mode and the kind of test from a file's header or name."""

import re
from pathlib import Path

from slicecrypt.device.registers import MODES
from slicecrypt.support.errors import InputError

_OTHER_MODES = "OFB|CFB128|CFB8|CFB1|CFB|XTS|GCM|GMAC|CCM|CMAC|SIV|OCB|XPN|KWP|CBC-CS1|CBC-CS2|CBC-CS3"
_MODE = re.compile(rf"(?<![A-Z])T?(?:AES)?({_OTHER_MODES}|ECB|CBC|CTR|COUNTER|RFC ?3686)")
# Names that are also plain words, as in '# seed 42', count only in capitals.
_CIPHER = re.compile(
    r"(?<![A-Za-z])(?:(?i:AES)|(DES|ARIA|SEED|IDEA|BF"
    r"|(?i:TDES|TDEA|3DES|CAMELLIA|SM4|CAST5|BLOWFISH|A?RC[24]|X?CHACHA20|AEGIS))(?![A-Za-z]))"
)


def other_cipher(path: Path, header: str) -> str | None:
    """The first cipher that the header names, or else that starts the file's name, unless it is AES."""
    found = _CIPHER.search(header) or ("AES" not in path.name.upper() and _CIPHER.match(path.name.upper()))
    return found[1].upper().replace("BF", "BLOWFISH") if found and found[1] else None


class UnknownModeError(InputError):
    """Neither the file nor the user says."""


def find_mode(path: Path, header: str, asked: str | None) -> str:
    """The mode that the header names, else the one asked for, else the one in the file's name.

    It may be one that no board has, such as 'ofb'.
    """
    stated = _modes_in(header)
    if len(stated) == 1 and asked and asked not in stated:
        raise InputError(f"{path} says that it is for {min(stated).upper()}, but --mode is {asked}")
    for candidates in (stated, {asked} if asked else set(), _modes_in(path.name)):
        if len(candidates) == 1:
            return min(candidates)
    raise UnknownModeError(
        f"can't tell the mode of {path} from its header or its name: give --mode {'|'.join(MODES)}"
    )


def _modes_in(text: str) -> set[str]:
    found = set(_MODE.findall(text.upper()))
    others = found & set(_OTHER_MODES.split("|"))
    if others:  # GCM's and CCM's headers speak of counters and CBC too
        return {min(others).lower()}
    return {name.lower() if name.lower() in MODES else "ctr" for name in found}


def is_monte_carlo(path: Path, header: str) -> bool:
    """By the header if that names a kind of test, else by the file's name."""
    names_a_test = re.search(r"MCT|MONTE|MMT|GFSBOX|KEYSBOX|VARKEY|VARTXT", header.upper())
    return bool(re.search(r"MCT|MONTE", (header if names_a_test else path.name).upper()))
