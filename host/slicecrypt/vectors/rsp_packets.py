"""The records of NIST's response files for GCM and XTS."""

from collections import Counter
from itertools import groupby
from pathlib import Path

from slicecrypt.device.modes import BLOCK, Mode, Settings
from slicecrypt.device.modes.gcm import GCM
from slicecrypt.device.modes.xts import XTS
from slicecrypt.support.errors import InputError
from slicecrypt.support.hexadecimal import parse_hex
from slicecrypt.vectors.record import NOT_WHOLE_BYTES, Record, Vector, checked_or_skipped, warn_of_loss
from slicecrypt.vectors.rsp_lines import TITLE, Entry, Part, check_form, gap, lacking

_COMMON = ("COUNT", "KEY", "IV", "PLAINTEXT", "CIPHERTEXT")
_OWN = {GCM: ("AAD", "TAG", "FAIL"), XTS: ("DATAUNITLEN", "I", "DATAUNITSEQNUMBER")}


def mode_by_fields(entry: Entry) -> Mode | None:
    for mode, own in _OWN.items():
        if entry.fields.keys() & set(own) and entry.fields.keys() <= {*_COMMON, *own}:
            return mode
    return None


def records(path: Path, part: Part, mode: Mode) -> list[Record]:
    check_form(path, part, (*_COMMON, *_OWN[mode]), str(mode))
    found = [_record(path, entry, mode) for entry in part.entries]
    if loss := gap(part) or _shortfall(part, mode):
        warn_of_loss(path, *loss)
    return found


def _shortfall(part: Part, mode: Mode) -> tuple[int, str] | None:
    """NIST's sections are all of one size, so a clean cut shows in the last."""
    header = "\n".join(part.header).upper()
    if not TITLE.search(header):
        return None
    if mode.has_aad:
        sizes = [len(list(section)) for _, section in groupby(part.entries, lambda entry: entry.lengths)]
    else:
        counts = Counter(entry.decrypts for entry in part.entries)
        sizes = [counts[False], counts[True]] if "ENCRYPT/DECRYPT" in header else [*counts.values()]
    if sizes[-1] < min(sizes[:-1], default=0):
        return part.entries[-1].line, f"the last section has {sizes[-1]} records, and the first {sizes[0]}"
    return None


def _record(path: Path, entry: Entry, mode: Mode) -> Record:
    line, fields, lengths = entry.line, entry.fields, dict(entry.lengths)
    if "DATAUNITLEN" in fields:
        lengths["PLAINTEXT"] = int(fields["DATAUNITLEN"][1])
    if "PLAINTEXT" in lengths:
        lengths["CIPHERTEXT"] = lengths["PLAINTEXT"]
    if any(bits % 8 for bits in lengths.values()):
        return NOT_WHOLE_BYTES

    def value(name: str) -> bytes:
        nonlocal line
        if name not in fields:
            raise lacking(path, name)
        line = fields[name][0]
        data = parse_hex(fields[name][1], name)
        if lengths.get(name, 8 * len(data)) != 8 * len(data):
            raise InputError(f"{name} is {8 * len(data)} bits, but the file says {lengths[name]}")
        line = entry.line
        return data

    try:
        decrypt, forged = entry.decrypts, "FAIL" in fields
        settings = Settings(value("KEY"), mode.name, decrypt)
        if "DATAUNITSEQNUMBER" in fields:
            iv = int(fields["DATAUNITSEQNUMBER"][1]).to_bytes(BLOCK, "little")
        else:
            iv = value("I" if mode.has_sectors and "IV" not in fields else "IV")
        given = value("CIPHERTEXT" if decrypt else "PLAINTEXT")
        expected = b"" if forged else value("PLAINTEXT" if decrypt else "CIPHERTEXT")
        aad, tag = (value("AAD"), value("TAG")) if mode.has_aad else (b"", b"")
        return checked_or_skipped(
            Vector(
                path, line, settings, iv, given, expected, name=entry.name, aad=aad, tag=tag, forged=forged
            )
        )
    except InputError as error:
        raise InputError(f"{path}:{line}: {error}") from None
