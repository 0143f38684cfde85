"""The vectors in the text of RFC 3686 itself (section 6)."""

import re
from dataclasses import dataclass, field
from pathlib import Path

from slicecrypt.device.modes import Settings
from slicecrypt.device.modes.ctr import CTR
from slicecrypt.support.errors import InputError
from slicecrypt.support.hexadecimal import parse_hex
from slicecrypt.support.textfile import numbered_lines
from slicecrypt.vectors import naming
from slicecrypt.vectors.record import Record, Vector, checked, warn_of_loss

START = re.compile(r"(?im)^(?:[^\S\n]|\ufeff)*Test[^\S\n]+Vector[^\S\n]+#([0-9]{1,9})[^\S\n]*:")
_WANTED = ("aes key", "counter block (1)", "plaintext", "ciphertext")
_RFC_VECTORS = 9


@dataclass
class _Entry:
    line: int
    number: int
    title: str
    fields: dict[str, list[str]] = field(default_factory=dict)


def parse(path: Path, text: str, asked_mode: str | None) -> list[Record]:
    naming.check_asked(path, CTR.name, asked_mode)
    entries = _entries(path, text)
    vectors: list[Record] = [_vector(path, entry) for entry in entries]
    if gap := next(((due, entry) for due, entry in enumerate(entries, 1) if entry.number != due), None):
        warn_of_loss(path, gap[1].line, f"this is vector #{gap[1].number} where #{gap[0]} is due")
    elif len(entries) < _RFC_VECTORS:
        warn_of_loss(path, entries[-1].line, f"it has {len(entries)} of RFC 3686's {_RFC_VECTORS} vectors")
    return vectors


def _entries(path: Path, text: str) -> list[_Entry]:
    """Lines without a colon are prose, or the foot and head of a page."""
    entries: list[_Entry] = []
    pieces: list[str] = []
    for number, line in numbered_lines(text):
        name, colon, value = line.partition(":")
        label = " ".join(name.lower().split())
        if found := START.match(line):
            entries.append(_Entry(number, int(found[1]), value[:200].lower()))
            pieces = []
        elif colon and not label:  # a long value goes on under a bare colon
            pieces.append(value)
        elif colon:
            pieces = [value]
            if label in _WANTED and entries and label not in entries[-1].fields:
                entries[-1].fields[label] = pieces
            elif label in _WANTED and re.fullmatch(r"[0-9a-fA-FxX\s]+", value):
                raise InputError(f"{path}:{number}: this {label} has no 'Test Vector #N:' line of its own")
    if not entries:
        raise InputError(f"{path} holds no vectors")
    return entries


def _vector(path: Path, entry: _Entry) -> Vector:
    try:
        if missing := [name for name in _WANTED if name not in entry.fields]:
            raise InputError(f"this vector has no {missing[0]}: a line is lost")
        key, counter, plaintext, ciphertext = (
            b"".join(parse_hex(piece, f"the {name}") for piece in entry.fields[name]) for name in _WANTED
        )
        for name, size, unit in (("key", 8 * len(key), "bit"), ("plaintext", len(plaintext), "octet")):
            stated = re.search(rf"([0-9]+)[\s-]{unit}", entry.title)
            if stated and int(stated[1]) != size:
                raise InputError(f"the {name} is {size} {unit}s, but this line says {stated[1]}")
        settings, name = Settings(key, CTR.name, False), f"Test Vector #{entry.number}"
        return checked(Vector(path, entry.line, settings, counter, plaintext, ciphertext, name=name))
    except InputError as error:
        raise InputError(f"{path}:{entry.line}: {error}") from None
