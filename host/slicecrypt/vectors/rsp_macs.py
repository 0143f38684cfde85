"""The records of NIST's files for CCM and CMAC. Both state lengths in bytes, and write 00 for none."""

import re
from dataclasses import replace
from pathlib import Path

from slicecrypt.device.modes import Mode, Settings
from slicecrypt.device.modes.ccm import CCM
from slicecrypt.device.modes.cmac import CMAC
from slicecrypt.support.errors import InputError
from slicecrypt.support.hexadecimal import parse_hex
from slicecrypt.vectors.record import Record, Vector, checked_or_skipped, warn_of_loss
from slicecrypt.vectors.rsp_lines import Entry, Part, check_form, gap, lacking

#: The fields that tell each mode's records, and their other fields.
_OWN: dict[Mode, tuple[str, ...]] = {
    CCM: ("NONCE", "ADATA", "PAYLOAD", "ALEN", "PLEN", "NLEN"),
    CMAC: ("MSG", "MAC", "MESSAGE", "OUTPUT"),
}
_OTHERS: dict[Mode, tuple[str, ...]] = {
    CCM: ("COUNT", "KEY", "CIPHERTEXT", "TLEN", "RESULT"),
    CMAC: ("COUNT", "KEY", "KLEN", "MLEN", "TLEN", "RESULT"),
}
_SHARED = ("ALEN", "PLEN", "NLEN", "TLEN", "KEY", "NONCE")  #: CCM: may stand once, before several records


def mode_by_fields(part: Part) -> Mode | None:
    names = {name for entry in part.entries[:4] for name in entry.fields}
    fitting = (mode for mode, own in _OWN.items() if names & {*own} and names <= {*own, *_OTHERS[mode]})
    return next(fitting, None)


def reads(mode: Mode) -> bool:
    return mode in _OWN


def records(path: Path, part: Part, mode: Mode) -> list[Record]:
    check_form(path, part, (*_OWN[mode], *_OTHERS[mode]), str(mode))
    if mode.has_aad:
        part = replace(part, entries=_with_shared_fields(path, part))
    found = [_record(path, entry, mode) for entry in part.entries]
    if loss := gap(part):
        warn_of_loss(path, *loss)
    return found


def _with_shared_fields(path: Path, part: Part) -> list[Entry]:
    entries, shared = [], dict[str, tuple[int, str]]()
    for entry in part.entries:
        if entry.opens_section:  # the lengths before the first section hold for all
            shared = {name: value for name, value in shared.items() if name.endswith("LEN")}
        if entry.fields.keys() <= {*_SHARED}:
            shared |= entry.fields
            continue
        answer_line = entry.fields.get("CIPHERTEXT", (0, ""))[0]
        if late := [
            line for name, (line, _) in entry.fields.items() if name in _SHARED and 0 < answer_line < line
        ]:
            raise InputError(f"{path}:{late[0]}: this line belongs to no record or section: a line is lost")
        entries.append(replace(entry, fields=shared | entry.fields))
    if not entries:
        raise InputError(f"{path} has a header with no vectors after it: it is cut off")
    return entries


class _Fields:
    def __init__(self, path: Path, entry: Entry) -> None:
        self._path, self._fields, self.line = path, entry.fields, entry.line

    def length(self, name: str) -> int | None:
        return int(self._fields[name][1]) if name in self._fields else None

    def value(self, name: str, stated: int | None = None) -> bytes:
        if name not in self._fields:
            raise lacking(self._path, name)
        before, (self.line, text) = self.line, self._fields[name]
        data = parse_hex(text, name)
        data = b"" if stated == 0 and data == b"\0" else data
        if stated not in (None, len(data)):
            raise InputError(f"{name} is {len(data)} bytes, but the file says {stated}")
        self.line = before
        return data

    def forged(self) -> bool:
        verdict = re.fullmatch(r"\s*(?:(P|PASS)|F|FAIL)\s*(?:\(.*\))?\s*", self._fields["RESULT"][1])
        if not verdict:
            raise InputError("RESULT is neither Pass nor Fail")
        return not verdict[1]


def _record(path: Path, entry: Entry, mode: Mode) -> Record:
    fields, verifies = _Fields(path, entry), "RESULT" in entry.fields
    try:
        settings = Settings(fields.value("KEY", fields.length("KLEN")), mode.name, verifies)
        blank = Vector(
            path, entry.line, settings, b"", b"", b"", name=entry.name, forged=verifies and fields.forged()
        )
        return checked_or_skipped(_sealed(blank, fields) if mode.has_aad else _mac(blank, fields, entry))
    except InputError as error:
        raise InputError(f"{path}:{fields.line}: {error}") from None


def _sealed(blank: Vector, fields: _Fields) -> Vector:
    """CT is the ciphertext and then the tag."""
    size, tag_size = fields.length("PLEN"), fields.length("TLEN")
    plaintext = b"" if blank.forged else fields.value("PAYLOAD", size)
    both = fields.value("CIPHERTEXT", None if size is None or tag_size is None else size + tag_size)
    if tag_size is None and size is None and blank.forged:
        raise InputError("this record has neither TLEN nor PLEN: a line is lost")
    size = len(both) - tag_size if tag_size is not None else size or len(plaintext)
    given, expected = (both[:size], plaintext) if blank.settings.decrypt else (plaintext, both[:size])
    iv, aad = fields.value("NONCE", fields.length("NLEN")), fields.value("ADATA", fields.length("ALEN"))
    return replace(blank, iv=iv, given=given, expected=expected, aad=aad, tag=both[size:])


def _mac(blank: Vector, fields: _Fields, entry: Entry) -> Vector:
    message, tag = ("MESSAGE", "OUTPUT") if entry.fields.keys() & {"MESSAGE", "OUTPUT"} else ("MSG", "MAC")
    return replace(
        blank,
        given=fields.value(message, fields.length("MLEN")),
        tag=fields.value(tag, fields.length("TLEN")),
    )
