"""The lines of a NIST CAVP response file, as headers and records of NAME = value."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from pathlib import Path

from slicecrypt.support.errors import InputError
from slicecrypt.support.textfile import numbered_lines

TITLE = re.compile(
    r"AESVS\s+(\w+)\s+TEST\s+DATA|GCM\s+(?:EN|DE)CRYPT\s+WITH\s+KEYSIZE|AES-\d+-CMAC\s+TEST\s+VECTORS"
    r"""|(?:XTSGEN|CMACGEN|CMACVER|CCM-[A-Z]+"?)\s+INFORMATION"""
)
_FIELD = re.compile(r"([A-Z][A-Z0-9_ ]{0,30}[A-Z0-9]|[A-Z])\s*=(.*)")
_SECTION = re.compile(r"\[\s*(EN|DE)CRYPT\s*\]")
_LENGTH = re.compile(r"\[\s*(KEY|IV|PT|AAD|TAG)LEN\s*=\s*([0-9]{1,9})\s*\]")
_BYTES = re.compile(r"\[((?:\s*[APNT]LEN\s*=[^,=\]]*,?)+)\]")  #: a section of CCM
_ALIASES = {"PT": "PLAINTEXT", "CT": "CIPHERTEXT"}
_NUMBERS = ("COUNT", "DATAUNITLEN", "DATAUNITSEQNUMBER", "ALEN", "PLEN", "NLEN", "TLEN", "KLEN", "MLEN")
_HEADER_LINES = 100
_MOST_RECORDS = 600_000  #: more than fit in the largest file


@dataclass(slots=True)
class Entry:
    line: int
    decrypt: bool | None
    opens_section: bool
    lengths: Mapping[str, int]  #: GCM: the bits that the lines in brackets state for each field
    fields: dict[str, tuple[int, str]] = field(default_factory=dict)

    @property
    def name(self) -> str:
        return f"COUNT = {int(self.fields['COUNT'][1])}" if "COUNT" in self.fields else ""

    @property
    def decrypts(self) -> bool:
        """Without a section, the text that stands first is the input."""
        first = next((name for name in self.fields if name.endswith("TEXT") or name == "FAIL"), "PLAINTEXT")
        return first != "PLAINTEXT" if self.decrypt is None else self.decrypt


@dataclass
class Part:
    """A header and its records. Files that were joined end to end have one each."""

    header: list[str] = field(default_factory=list)
    entries: list[Entry] = field(default_factory=list)
    stray: int | None = None  #: the first line that is no part of the format
    strays: int = 0
    bare_section: int | None = None  #: the line of a section that no record follows
    has_intermediates: bool = False  #: NIST prints the first steps of a Monte Carlo record so


def parts(path: Path, text: str) -> Iterator[Part]:
    """Blank lines mean nothing: a record ends at a section, at COUNT, or where a name comes again."""
    part, entry, decrypt = Part(), None, None
    lengths: dict[str, int] = {}
    for number, whole in numbered_lines(text):
        line = whole.partition("#")[0].rstrip().upper()
        begun = bool(part.entries or part.bare_section)
        if begun and line.startswith("INTERMEDIATE"):
            part.has_intermediates = True
        elif found := _FIELD.fullmatch("FAIL =" if line == "FAIL" else line):
            name = _ALIASES.get(found[1], found[1])
            if entry is None or name == "COUNT" or name in entry.fields:
                entry = Entry(number, decrypt, entry is None, lengths)
                _add(path, part, entry)
            entry.fields[name], part.bare_section = (number, found[2]), None
        elif section := _SECTION.fullmatch(line):
            entry, decrypt, part.bare_section = None, section[1] == "DE", number
        elif stated := _LENGTH.fullmatch(line):
            entry, part.bare_section = None, number
            lengths = lengths | {_ALIASES.get(stated[1], stated[1]): int(stated[2])}
        elif stated := _BYTES.fullmatch(line):
            entry, part.bare_section = Entry(number, decrypt, True, lengths), number
            entry.fields = {
                name: (number, value) for name, value in re.findall(r"(\w+)\s*=([^,]*)", stated[1])
            }
            _add(path, part, entry)
        elif not begun:
            if len(part.header) < _HEADER_LINES:
                part.header.append(whole[:200])
        elif line:
            part.stray, part.strays = part.stray or number, part.strays + 1
        elif TITLE.search(whole[:200].upper()):
            yield part
            part, entry, decrypt, lengths = Part([whole[:200]]), None, None, {}
    yield part


def _add(path: Path, part: Part, entry: Entry) -> None:
    part.entries.append(entry)
    if len(part.entries) > _MOST_RECORDS:
        raise InputError(f"{path} has over {_MOST_RECORDS:,} records, the limit for a vector file")


def is_another_format(part: Part) -> bool:
    """Lines that do not fit are damage only among records that do, and outnumber them."""
    names = [name for entry in part.entries for name in entry.fields]
    return part.strays > len(names) or bool(
        part.strays and not any(re.fullmatch(r"KEY[S1]?", n) for n in names)
    )


def check_form(path: Path, part: Part, names: tuple[str, ...], modes: str) -> None:
    """Refuse a line that has no place among records with these fields."""
    if part.stray:
        raise InputError(f"{path}:{part.stray}: this line is not NAME = value, a [section] or a # comment")
    for entry in part.entries:
        for name, (line, value) in entry.fields.items():
            if name not in names:
                raise InputError(f"{path}:{line}: vectors of {modes} have no field {name}")
            if name in _NUMBERS and not re.fullmatch(r"[0-9]{1,38}", value.strip()):
                raise InputError(f"{path}:{line}: {name} is not a number")


def lacking(path: Path, name: str) -> InputError:
    is_request = path.suffix.lower() == ".req"
    cause = "a .req file has no answers, so give its .rsp" if is_request else "a line is lost"
    return InputError(f"this record has no {name}: {cause}")


def gap(part: Part) -> tuple[int, str] | None:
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
