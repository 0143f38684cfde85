"""Small vector files in each format, with answers from pycryptodome, and ways to spell them again."""

import json
import random
from dataclasses import dataclass

from Crypto.Cipher import AES
from cryptography.hazmat.primitives import ciphers


def xts(key, tweak, plaintext):
    """One sector, by OpenSSL."""
    return ciphers.Cipher(ciphers.algorithms.AES(key), ciphers.modes.XTS(tweak)).encryptor().update(plaintext)


@dataclass(frozen=True)
class Case:
    mode: str
    decrypt: bool
    key: bytes
    iv: bytes
    plaintext: bytes

    @property
    def ciphertext(self):
        options = {"ecb": {}, "cbc": {"iv": self.iv}, "ctr": {"nonce": b"", "initial_value": self.iv}}
        mode = getattr(AES, f"MODE_{self.mode.upper()}")
        return AES.new(self.key, mode, **options[self.mode]).encrypt(self.plaintext)

    @property
    def facts(self):
        """What a reader must find, in the order of `facts_of`."""
        texts = (self.ciphertext, self.plaintext) if self.decrypt else (self.plaintext, self.ciphertext)
        return (self.mode, self.decrypt, self.key, self.iv, *texts)


def facts_of(vectors):
    return [(v.settings.mode, v.settings.decrypt, v.settings.key, v.iv, v.given, v.expected) for v in vectors]


def cases(mode, count=3, directions=(False, True), key_bytes=16):
    draw = random.Random(1).randbytes
    return [
        Case(mode, decrypt, draw(key_bytes), draw(16 * (mode != "ecb")), draw(16 * (1 + index % 2)))
        for decrypt in directions
        for index in range(count)
    ]


def rsp_text(cases, header=None, spell=bytes.hex):
    lines = [f"# Vectors for {cases[0].mode.upper()}" if header is None else header]
    for decrypt in sorted({case.decrypt for case in cases}):
        lines += ["", "[DECRYPT]" if decrypt else "[ENCRYPT]"]
        for count, case in enumerate(case for case in cases if case.decrypt == decrypt):
            texts = [f"PLAINTEXT = {spell(case.plaintext)}", f"CIPHERTEXT = {spell(case.ciphertext)}"]
            lines += ["", f"COUNT = {count}", f"KEY = {spell(case.key)}"]
            lines += [f"IV = {spell(case.iv)}"] * bool(case.iv) + (texts[::-1] if decrypt else texts)
    return "\n".join(lines) + "\n"


def rfc_text(cases, spell=lambda data: data.hex(" ").upper()):
    lines = ["Category: a document laid out like RFC 3686", ""]
    for number, case in enumerate(cases, 1):
        sizes = f"{len(case.plaintext)} octets using AES-CTR with {8 * len(case.key)}-bit key"
        lines += ["", f"   Test Vector #{number}: Encrypting {sizes}"]
        for label, data in (
            ("AES Key", case.key),
            ("Plaintext", case.plaintext),
            ("Counter Block (1)", case.iv),
            ("Ciphertext", case.ciphertext),
        ):
            for start in range(0, len(data), 16):
                lines.append(f"   {'' if start else label:17}: {spell(data[start : start + 16])}")
                if number == 2:
                    lines += ["", "Author      Standards Track      [Page 9]", "\f", "RFC      A Title", ""]
    return "\n".join([*lines, "", "7.  Prose", "   EMail: nobody", ""])


def acvp_set(cases, spell=bytes.hex, keep=("key", "iv", "pt", "ct")):
    groups = {}
    for number, case in enumerate(cases, 1):
        direction = "decrypt" if case.decrypt else "encrypt"
        shared = {"testType": "AFT", "direction": direction, "keyLen": 8 * len(case.key)}
        fields = {"key": case.key, "iv": case.iv, "pt": case.plaintext, "ct": case.ciphertext}
        test = {"tcId": number} | {name: spell(fields[name]) for name in keep if fields[name]}
        groups.setdefault(direction, shared | {"tests": []})["tests"].append(test)
    return {"vsId": 7, "algorithm": f"ACVP-AES-{cases[0].mode.upper()}", "testGroups": [*groups.values()]}


def acvp_text(cases, **options):
    return json.dumps(acvp_set(cases, **options), indent=2, ensure_ascii=False) + "\n"


HEX_SPELLINGS = {
    "lower case": bytes.hex,
    "upper case": lambda data: data.hex().upper(),
    "0x": lambda data: "0x" + data.hex(),
    "spaced bytes": lambda data: data.hex(" "),
    "spaced words": lambda data: data.hex(" ", 4),
    "no-break spaces": lambda data: data.hex(" ", 2).replace(" ", "\xa0"),
    "colons": lambda data: data.hex(":"),
    "dashes": lambda data: data.hex("-").upper(),
    "C": lambda data: "{" + ", ".join(f"0x{byte:02X}" for byte in data) + "};",
    "Python": lambda data: '"' + "".join(f"\\x{byte:02x}" for byte in data) + '"',
    "Verilog": lambda data: f"{8 * len(data)}'h" + data.hex("_", 4),
}
ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252")
LINE_ENDS = ("\n", "\r\n", "\r", "\n\n", "\r\r\n", " \t\n", "\n  ")
