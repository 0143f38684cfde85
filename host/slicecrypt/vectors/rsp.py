"""NIST CAVP response files, and RFC 3686's vectors in the same form: lines of NAME = value."""

import re
from collections import Counter
from contextlib import suppress
from itertools import product
from pathlib import Path

from slicecrypt.device import modes
from slicecrypt.device.modes import ALL_MODES, Mode, Settings
from slicecrypt.device.registers import MODES, PACKET_MODES
from slicecrypt.support.errors import InputError
from slicecrypt.support.hexadecimal import parse_hex
from slicecrypt.vectors import foreign, naming, rsp_macs, rsp_packets
from slicecrypt.vectors.answers import is_sound
from slicecrypt.vectors.record import MONTE_CARLO_RECORDS, Record, Skipped, Vector, checked, warn_of_loss
from slicecrypt.vectors.rsp_lines import (
    TITLE,
    Entry,
    Part,
    check_form,
    gap,
    is_another_format,
    lacking,
    parts,
)

_NAMES = ("COUNT", "KEY", "IV", "PLAINTEXT", "CIPHERTEXT")
_RECORDS_TRIED = 3
#: AESAVS's number of records in each direction, for keys of 128, 192 and 256 bits.
_NIST_RECORDS = {
    "GFSBOX": (7, 6, 5),
    "KEYSBOX": (21, 24, 16),
    "VARKEY": (128, 192, 256),
    "VARTXT": (128,) * 3,
    "MMT": (10,) * 3,
    "MCT": (MONTE_CARLO_RECORDS,) * 3,
}


def parse(path: Path, text: str, asked_mode: str | None) -> list[Record]:
    if not TITLE.search(text[:8192].upper()):
        foreign.refuse(path, text)
    return [record for part in parts(path, text) for record in _records(path, part, asked_mode)]


def _records(path: Path, part: Part, asked_mode: str | None) -> list[Record]:
    header = "\n".join(part.header)
    if not part.entries:
        if TITLE.search(header.upper()):
            raise InputError(f"{path} has a header with no vectors after it: it is cut off")
        raise InputError(f"{path} holds no vectors, or its format is not read: {foreign.FORMATS_READ}")
    if not TITLE.search(header.upper()) and is_another_format(part):
        raise InputError(
            f"{path} is not made of NAME = value records; this format is not read: {foreign.FORMATS_READ}"
        )
    monte_carlo = part.has_intermediates or naming.is_monte_carlo(path, header)
    reading = _sound_reading(path, part, naming.possible_modes(path, header, asked_mode), monte_carlo)
    if not reading and (reason := _why_skipped(path, part, asked_mode)):
        # Other modes' files have fields outside their records.
        return [Skipped(reason)] * (sum("COUNT" in e.fields for e in part.entries) or len(part.entries))
    if not reading and (rules := _packet_mode(path, part, asked_mode)):
        return (rsp_macs.records if rsp_macs.reads(rules) else rsp_packets.records)(path, part, rules)
    _check_form(path, part)
    mode, monte_carlo = reading or (naming.find_mode(path, header, asked_mode), monte_carlo)
    vectors = [_vector(path, entry, mode, monte_carlo) for entry in part.entries]
    if loss := gap(part) or _shortfall(header.upper(), vectors):
        warn_of_loss(path, *loss)
    return [*vectors]


def _sound_reading(path: Path, part: Part, names: list[str], monte_carlo: bool) -> tuple[str, bool] | None:
    """The mode, and whether it is Monte Carlo, in which one of the first records is right for AES.

    That outweighs any word in a comment or a name.
    """
    kinds = (monte_carlo, False) if not naming.stated_test("\n".join(part.header)) else (monte_carlo,)
    for mode, kind, entry in product(names, dict.fromkeys(kinds), part.entries[:_RECORDS_TRIED]):
        with suppress(ValueError):
            if mode in MODES and is_sound(_vector(path, entry, mode, kind)):
                return mode, kind
    return None


def _why_skipped(path: Path, part: Part, asked_mode: str | None) -> str | None:
    header = "\n".join(part.header)
    if cipher := naming.other_cipher(path, header):
        return f"{cipher} is not AES"
    # --mode says nothing of records that have another mode's fields, such as a tag.
    fits = all(name in _NAMES for entry in part.entries for name in entry.fields)
    with suppress(naming.UnknownModeError):
        mode = naming.find_mode(path, header, asked_mode if fits else None)
        return None if mode in ALL_MODES else f"no board has {mode.upper()} mode"
    return None


def _packet_mode(path: Path, part: Part, asked_mode: str | None) -> Mode | None:
    """A mode whose records have fields of their own."""
    if mode := rsp_packets.mode_by_fields(part.entries[0]) or rsp_macs.mode_by_fields(part):
        return mode
    with suppress(naming.UnknownModeError):
        if (name := naming.find_mode(path, "\n".join(part.header), asked_mode)) in PACKET_MODES:
            return modes.find(name)
    return None


def _check_form(path: Path, part: Part) -> None:
    if not any(name.endswith("TEXT") for entry in part.entries for name in entry.fields) and (
        any(name not in _NAMES for name in part.entries[0].fields)
    ):
        raise InputError(f"{path} has no PLAINTEXT; this format is not read: {foreign.FORMATS_READ}")
    check_form(path, part, _NAMES, "ECB, CBC and CTR")


def _shortfall(header: str, vectors: list[Vector]) -> tuple[int, str] | None:
    """Whether a file with NIST's header has fewer records than NIST's: the one sign of a clean cut."""
    title = TITLE.search(header)
    if not title or title[1] not in _NIST_RECORDS:
        return None
    due = _NIST_RECORDS[title[1]][(vectors[0].settings.key_bits - 128) // 64]
    found = Counter(vector.settings.decrypt for vector in vectors)
    for decrypt in (False, True) if re.search(r"ENCRYPT\s+AND\s+DECRYPT", header) else found:
        if found[decrypt] < due:
            section = "[DECRYPT]" if decrypt else "[ENCRYPT]"
            return vectors[-1].line, f"{section} has {found[decrypt]} of NIST's {due} records"
    return None


def _vector(path: Path, entry: Entry, mode: str, monte_carlo: bool) -> Vector:
    line = entry.line
    try:
        values = {"IV": b""}
        for name, (line, text) in entry.fields.items():  # noqa: B007 (the message below uses it)
            if name != "COUNT":
                values[name] = parse_hex(text, name)
        line = entry.line
        if missing := [name for name in _NAMES[1:] if name not in values]:
            raise lacking(path, missing[0])
        texts, decrypt = [name for name in values if name.endswith("TEXT")], entry.decrypts
        given, expected = (values[name] for name in sorted(texts, reverse=not decrypt))
        settings = Settings(values["KEY"], mode, decrypt)
        return checked(
            Vector(path, line, settings, values["IV"], given, expected, monte_carlo, name=entry.name)
        )
    except InputError as error:
        raise InputError(f"{path}:{line}: {error}") from None
