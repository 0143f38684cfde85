"""Telling the cipher, the mode and the kind of test from a file's header, its comments or its name."""

import re
from pathlib import Path

from slicecrypt.device.modes import ALL_MODES
from slicecrypt.device.registers import MODES
from slicecrypt.support.errors import InputError

#: The longer of two names that start alike stands first.
_NAMES = (
    "CBC-CS[123]|CFB128|CFB8|CFB1|CFB|OFB|XTS|GCM-SIV|GCM|GMAC|CCM|CMAC|SIV|OCB|XPN|KWP"
    "|ECB|CBC|CTR|COUNTER|RFC ?3686"
)
#: NIST runs the name of a test on after the mode, as in CBCMMT128. Any other letters make another word.
_TESTS = "MMT|MCT|MONTE|GFS|KEY|VAR|GEN|ENC|DEC|INV|PERM|SUB|VEC|TEST|KAT|AES"
_MODE = re.compile(rf"(?<![A-Z])T?(?:AES)?({_NAMES})(?=[^A-Z]|$|{_TESTS})")
_RUN_ON_MODE = re.compile(r"(?<![A-Z])(?:AES)?(ECB|CBC|CTR)")
#: A line that is there to give the mode: NIST's title, or else `Mode: CBC` or `Vectors for CBC`.
_TITLE = re.compile(rf"AESVS\s+\w+\s+TEST\s+DATA\s+FOR\s+({_NAMES})\b")
_STATEMENT = re.compile(
    rf"^[# ]*(?:MODE ?[:=]|(?:AES )?(?:TEST )?(?:VECTORS|DATA) FOR) *(?:AES.)?({_NAMES})\W*$", re.MULTILINE
)
_CIPHERS = "DES|ARIA|SEED|IDEA|BF"  #: also plain words, as in '# seed 42'
_ONLY_CIPHERS = "TDES|TDEA|3DES|CAMELLIA|SM4|CAST5|BLOWFISH|A?RC[24]|X?CHACHA20|AEGIS"
_CIPHER = re.compile(rf"(?<![A-Za-z])(?:(?i:AES)|({_CIPHERS}|(?i:{_ONLY_CIPHERS}))(?![A-Za-z]))")
_CIPHER_IN_NAME = re.compile(
    rf"({_ONLY_CIPHERS})(?![A-Z])|({_CIPHERS})(?:[-_]?(?:128|192|256))?(?:\.|[-_]?(?:{_NAMES}))"
)


def other_cipher(path: Path, header: str) -> str | None:
    """The first cipher that the header names, or else that the file is named for, unless it is AES."""
    if re.search(r"^[# ]*AESVS", header.upper(), re.MULTILINE):
        return None
    name = path.name.upper()
    found = _CIPHER.search(header) or ("AES" not in name and _CIPHER_IN_NAME.match(name))
    return found[found.lastindex].upper().replace("BF", "BLOWFISH") if found and found.lastindex else None


class UnknownModeError(InputError):
    """Neither the file nor the user says."""


def check_asked(path: Path, stated: str, asked: str | None) -> str:
    if asked not in (None, stated):
        raise InputError(f"{path} says that it is for {stated.upper()}, but --mode is {asked}")
    return stated


def possible_modes(path: Path, header: str, asked: str | None) -> list[str]:
    """The mode that the header states or the user asks for. Else each that a comment or the name has."""
    if stated := _TITLE.search(header.upper()) or _STATEMENT.search(header.upper()):
        return [check_asked(path, _mode(stated[1]), asked)]
    return [asked] if asked else list(dict.fromkeys([*modes_in(header), *_modes_in_name(path)]))


def find_mode(path: Path, header: str, asked: str | None) -> str:
    """The mode that the header states, else the one asked for, else that of its comments or its name.

    It may be one that no board has, such as 'ofb'.
    """
    if len(possible := possible_modes(path, header, asked)) == 1:
        return possible[0]
    for candidates in (modes_in(header), _modes_in_name(path)):
        # The headers of GCM and CCM speak of counters and CBC too.
        if others := [mode for mode in candidates if mode not in MODES]:
            return others[0]
        if len(candidates) == 1:
            return candidates[0]
    raise UnknownModeError(
        f"can't tell the mode of {path} from its header or its name: give --mode {'|'.join(ALL_MODES)}"
    )


def _mode(word: str) -> str:
    return "gcm" if word == "GMAC" else "ctr" if word.startswith(("COUNTER", "RFC")) else word.lower()


def modes_in(text: str) -> list[str]:
    return list(dict.fromkeys(map(_mode, _MODE.findall(text.upper()))))


def _modes_in_name(path: Path) -> list[str]:
    return modes_in(path.name) or list(dict.fromkeys(map(_mode, _RUN_ON_MODE.findall(path.name.upper()))))


def stated_test(header: str) -> str | None:
    """The kind of test in NIST's title, such as 'MMT'."""
    title = re.search(r"AESVS\s+(\w+)\s+TEST\s+DATA", header.upper())
    return title[1] if title else None


def is_monte_carlo(path: Path, header: str) -> bool:
    """By NIST's title, else by the comments if they name a kind of test, else by the file's name."""
    names_a_test = re.search(r"MCT|MONTE|MMT|GFSBOX|KEYSBOX|VARKEY|VARTXT", header.upper())
    said = stated_test(header) or (header if names_a_test else path.name).upper()
    return bool(re.search(r"MCT|MONTE(?![A-Z])|MONTECARLO", said))
