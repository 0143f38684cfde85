"""NIST CAVP response files, and RFC 3686's vectors in the same form: lines of NAME = value."""

import re
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import product
from pathlib import Path

from slicecrypt.device.keys import parse_hex
from slicecrypt.device.modes import Settings
from slicecrypt.device.registers import MODES
from slicecrypt.support.errors import InputError
from slicecrypt.support.textfile import numbered_lines
from slicecrypt.vectors import foreign, naming
from slicecrypt.vectors.answers import is_sound
from slicecrypt.vectors.record import MONTE_CARLO_RECORDS, Record, Skipped, Vector, checked, warn_of_loss

_FIELD = re.compile(r"([A-Z][A-Z0-9_ ]{0,30}[A-Z0-9]|[A-Z])\s*=(.*)")
_SECTION = re.compile(r"\[\s*(EN|DE)CRYPT\s*\]")
_TITLE = re.compile(r"AESVS\s+(\w+)\s+TEST\s+DATA")
_ALIASES = {"PT": "PLAINTEXT", "CT": "CIPHERTEXT"}
_NAMES = ("COUNT", "KEY", "IV", "PLAINTEXT", "CIPHERTEXT")
_HEADER_LINES = 100
_MOST_RECORDS = 600_000  #: more than fit in the largest file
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


@dataclass(slots=True)
class _Entry:
    line: int
    decrypt: bool | None
    opens_section: bool
    fields: dict[str, tuple[int, str]] = field(default_factory=dict)


@dataclass
class _Part:
    """A header and its records. Files that were joined end to end have one each."""

    header: list[str] = field(default_factory=list)
    entries: list[_Entry] = field(default_factory=list)
    stray: int | None = None  #: the first line that is no part of the format
    bare_section: int | None = None  #: the line of a section that no record follows
    has_intermediates: bool = False  #: NIST prints the first steps of a Monte Carlo record so


def parse(path: Path, text: str, asked_mode: str | None) -> list[Record]:
    if not _TITLE.search(text[:8192].upper()):
        foreign.refuse(path, text)
    return [record for part in _parts(path, text) for record in _records(path, part, asked_mode)]


def _parts(path: Path, text: str) -> Iterator[_Part]:
    """Blank lines mean nothing: a record ends at a section, at COUNT, or where a name comes again."""
    part, entry, decrypt = _Part(), None, None
    for number, whole in numbered_lines(text):
        line = whole.partition("#")[0].rstrip().upper()
        begun = bool(part.entries or part.bare_section)
        if begun and line.startswith("INTERMEDIATE"):
            part.has_intermediates = True
        elif found := _FIELD.fullmatch(line):
            name = _ALIASES.get(found[1], found[1])
            if entry is None or name == "COUNT" or name in entry.fields:
                entry = _Entry(number, decrypt, opens_section=entry is None)
                part.entries.append(entry)
                if len(part.entries) > _MOST_RECORDS:
                    raise InputError(
                        f"{path} has over {_MOST_RECORDS:,} records, the limit for a vector file"
                    )
            entry.fields[name], part.bare_section = (number, found[2]), None
        elif section := _SECTION.fullmatch(line):
            entry, decrypt, part.bare_section = None, section[1] == "DE", number
        elif not begun:
            if len(part.header) < _HEADER_LINES:
                part.header.append(whole[:200])
        elif line:
            part.stray = part.stray or number
        elif _TITLE.search(whole[:200].upper()):
            yield part
            part, entry, decrypt = _Part([whole[:200]]), None, None
    yield part


def _records(path: Path, part: _Part, asked_mode: str | None) -> list[Record]:
    header = "\n".join(part.header)
    if not part.entries:
        if _TITLE.search(header.upper()):
            raise InputError(f"{path} has a header with no vectors after it: it is cut off")
        raise InputError(f"{path} holds no vectors, or its format is not read: {foreign.FORMATS_READ}")
    monte_carlo = part.has_intermediates or naming.is_monte_carlo(path, header)
    reading = _sound_reading(path, part, naming.possible_modes(path, header, asked_mode), monte_carlo)
    if not reading and (reason := _why_skipped(path, part, asked_mode)):
        # Other modes' files have fields outside their records.
        return [Skipped(reason)] * (sum("COUNT" in e.fields for e in part.entries) or len(part.entries))
    _check_form(path, part)
    mode, monte_carlo = reading or (naming.find_mode(path, header, asked_mode), monte_carlo)
    vectors = [_vector(path, entry, mode, monte_carlo) for entry in part.entries]
    if loss := _gap(part) or _shortfall(header.upper(), vectors):
        warn_of_loss(path, *loss)
    return [*vectors]


def _sound_reading(path: Path, part: _Part, modes: list[str], monte_carlo: bool) -> tuple[str, bool] | None:
    """The mode, and whether it is Monte Carlo, in which one of the first records is right for AES.

    That outweighs any word in a comment or a name.
    """
    kinds = (monte_carlo, False) if not naming.stated_test("\n".join(part.header)) else (monte_carlo,)
    for mode, kind, entry in product(modes, dict.fromkeys(kinds), part.entries[:_RECORDS_TRIED]):
        with suppress(ValueError):
            if mode in MODES and is_sound(_vector(path, entry, mode, kind)):
                return mode, kind
    return None


def _why_skipped(path: Path, part: _Part, asked_mode: str | None) -> str | None:
    header = "\n".join(part.header)
    if cipher := naming.other_cipher(path, header):
        return f"{cipher} is not AES"
    # --mode says nothing of records that have another mode's fields, such as a tag.
    fits = all(name in _NAMES for entry in part.entries for name in entry.fields)
    with suppress(naming.UnknownModeError):
        mode = naming.find_mode(path, header, asked_mode if fits else None)
        return None if mode in MODES else f"no board has {mode.upper()} mode"
    return None


def _check_form(path: Path, part: _Part) -> None:
    if not any(name.endswith("TEXT") for entry in part.entries for name in entry.fields) and (
        any(name not in _NAMES for name in part.entries[0].fields)
    ):
        raise InputError(f"{path} has no PLAINTEXT; this format is not read: {foreign.FORMATS_READ}")
    if part.stray:
        raise InputError(f"{path}:{part.stray}: this line is not NAME = value, a [section] or a # comment")
    for entry in part.entries:
        for name, (line, value) in entry.fields.items():
            if name not in _NAMES:
                raise InputError(f"{path}:{line}: vectors of ECB, CBC and CTR have no field {name}")
            if name == "COUNT" and not re.fullmatch(r"[0-9]{1,9}", value.strip()):
                raise InputError(f"{path}:{line}: COUNT is not a number")


def _gap(part: _Part) -> tuple[int, str] | None:
    """Where COUNT shows a lost record, or a lost [DECRYPT] line."""
    due = 0
    for entry in part.entries:
        count = int(entry.fields["COUNT"][1]) if "COUNT" in entry.fields else None
        if entry.opens_section and count in (0, 1):
            due = count
        if count not in (None, due):
            return entry.line, f"COUNT is {count} where {due} is due"
        due += 1
    return (part.bare_section, "no record follows this section") if part.bare_section else None


def _shortfall(header: str, vectors: list[Vector]) -> tuple[int, str] | None:
    """Whether a file with NIST's header has fewer records than NIST's: the one sign of a clean cut."""
    title = _TITLE.search(header)
    if not title or title[1] not in _NIST_RECORDS:
        return None
    due = _NIST_RECORDS[title[1]][(vectors[0].settings.key_bits - 128) // 64]
    found = Counter(vector.settings.decrypt for vector in vectors)
    for decrypt in (False, True) if re.search(r"ENCRYPT\s+AND\s+DECRYPT", header) else found:
        if found[decrypt] < due:
            section = "[DECRYPT]" if decrypt else "[ENCRYPT]"
            return vectors[-1].line, f"{section} has {found[decrypt]} of NIST's {due} records"
    return None


def _vector(path: Path, entry: _Entry, mode: str, monte_carlo: bool) -> Vector:
    line = entry.line
    try:
        values = {"IV": b""}
        for name, (line, text) in entry.fields.items():  # noqa: B007 (the message below uses it)
            if name != "COUNT":
                values[name] = parse_hex(text, name)
        line = entry.line
        if missing := [name for name in _NAMES[1:] if name not in values]:
            is_request = path.suffix.lower() == ".req"
            cause = "a .req file has no answers, so give its .rsp" if is_request else "a line is lost"
            raise InputError(f"this record has no {missing[0]}: {cause}")
        texts = [name for name in values if name.endswith("TEXT")]
        # Without a section, the text that stands first is the input.
        decrypt = texts[0] == "CIPHERTEXT" if entry.decrypt is None else entry.decrypt
        given, expected = (values[name] for name in sorted(texts, reverse=not decrypt))
        settings = Settings(values["KEY"], mode, decrypt)
        name = f"COUNT = {int(entry.fields['COUNT'][1])}" if "COUNT" in entry.fields else ""
        return checked(Vector(path, line, settings, values["IV"], given, expected, monte_carlo, name=name))
    except InputError as error:
        raise InputError(f"{path}:{line}: {error}") from None
