"""The vector files of other libraries, which look enough like NIST's to be taken for damaged ones."""

import re
from pathlib import Path

from slicecrypt.support.errors import InputError

FORMATS_READ = "give NIST .rsp, NIST ACVP JSON or RFC 3686"
#: A line that only this format has. The first to match counts.
_SIGNS = {
    "NESSIE": r"Set +\d+, +vector# *\d+:",
    "OpenSSL's EVP tests": r"(?:Cipher|Digest|MAC|KDF)[ \t]*=[ \t]*[\w-]*?[g-z]",
    "Botan or BoringSSL": r"(?:In|Out)[ \t]*=",
    "Crypto++": r"AlgorithmType[ \t]*:",
    "Mbed TLS": r'(?:aes|gcm)_\w+:(?:\w+:)?"',
    "the Rijndael submission": r"KEYSIZE[ \t]*=",
}


def refuse(path: Path, text: str) -> None:
    for name, sign in _SIGNS.items():
        if re.search(rf"^[ \t]{{0,40}}{sign}", text, re.MULTILINE | re.IGNORECASE):
            raise InputError(f"{path} is in the format of {name}; this format is not read: {FORMATS_READ}")
