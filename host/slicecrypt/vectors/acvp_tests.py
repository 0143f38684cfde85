"""One test of an ACVP vector set, as records. Its names are in lower case, and it has its group's fields."""

import re
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any

from slicecrypt.device.modes import BLOCK, Mode, Settings
from slicecrypt.device.modes.aead import AeadMode
from slicecrypt.device.modes.chained import ChainedMode
from slicecrypt.support.errors import InputError
from slicecrypt.support.hexadecimal import parse_hex
from slicecrypt.vectors.record import NOT_WHOLE_BYTES, Record, Skipped, Vector, checked, checked_or_skipped

Table = dict[str, Any]
_LENGTHS = ("payload", "iv", "aad", "tag", "dataUnit", "msg", "mac")


def tables(parent: Table, name: str) -> list[Table]:
    found = parent.get(name.lower())
    if not (isinstance(found, list) and found and all(isinstance(item, dict) for item in found)):
        raise InputError(f"{name} must be a list of objects, and not empty")
    return found


def whole_number(fields: Table, name: str) -> int | None:
    if (value := fields.get(name.lower())) is None:
        return None
    found = re.fullmatch(r"\s*([0-9]{1,39})(?:\.0)?\s*", str(value))
    if not found or int(found[1]) >> 128:
        raise InputError(f"{name} must be a whole number below 2^128")
    return int(found[1])


def _hex(fields: Table, name: str) -> bytes:
    if not isinstance(fields.get(name.lower()), str):
        raise InputError(f"there is no {name} in hex")
    return parse_hex(fields[name.lower()], name)


def _direction(test: Table) -> str:
    return str(test.get("direction")).strip().lower()


def has_answer(test: Table, mode: Mode) -> bool:
    if not mode.tag_lengths:
        return {"pt", "ct"} <= test.keys() or "resultsarray" in test
    if _direction(test) in ("encrypt", "gen"):
        return bool(test.keys() & {"tag", "mac"} or test.get("ct"))
    return "testpassed" in test or bool(test.get("pt"))


def records_of(path: Path, line: int, number: int, test: Table, mode: Mode) -> Iterator[Record]:
    directions = ("encrypt", "decrypt") if mode.encrypts else ("gen", "ver")
    if _direction(test) not in directions:
        raise InputError(f"direction must be {' or '.join(directions)}")

    def blank(fields: Table) -> Vector:
        settings = Settings(_hex(fields, "key"), mode.name, _direction(test) == directions[1])
        if (bits := whole_number(test, "keyLen")) not in (None, settings.key_bits):
            raise InputError(f"the key is {settings.key_bits} bits, but keyLen is {bits}")
        return Vector(path, line, settings, b"", b"", b"", name=f"tcId {number}")

    kind = str(test.get("testtype")).upper()
    if not isinstance(mode, ChainedMode):
        yield _packet_record(blank(test), test)
    elif kind == "CTR" and str(test.get("incrementalcounter", test.get("incremental"))).lower() == "false":
        yield Skipped("the counter counts down")
    elif kind == "CTR" and not test.get("iv"):
        yield Skipped("the test leaves the counter to the implementation")
    elif kind == "MCT" or test.get("resultsarray"):
        for index, fields in enumerate(tables(test, "resultsArray")):
            vector = replace(blank(fields), monte_carlo=True, name=f"tcId {number}, result {index}")
            yield _chained_record(vector, fields, None)
    else:
        yield _chained_record(blank(test), test, whole_number(test, "payloadLen"))


def _chained_record(blank: Vector, fields: Table, length: int | None) -> Vector:
    given, expected = (
        _hex(fields, name) for name in (("ct", "pt") if blank.settings.decrypt else ("pt", "ct"))
    )
    iv = _hex(fields, "iv") if blank.mode.iv_bytes else b""
    bits = length if not blank.mode.whole_blocks and length and 0 < 8 * len(given) - length < 8 else None
    return checked(replace(blank, iv=iv, given=given, expected=expected, bits=bits))


def _packet_record(blank: Vector, test: Table) -> Record:
    stated = {name: whole_number(test, f"{name}Len") for name in _LENGTHS}
    if any(bits and bits % 8 for bits in stated.values()):
        return NOT_WHOLE_BYTES
    mode, decrypt = blank.mode, blank.settings.decrypt
    if isinstance(mode, AeadMode) and mode.needs_lengths:
        test = _with_tag_apart(test, stated["tag"])

    def sized(name: str, length: str, optional: bool = False) -> bytes:
        value = b"" if optional and name not in test and not stated[length] else _hex(test, name)
        if stated[length] not in (None, 8 * len(value)):
            raise InputError(f"{name} is {8 * len(value)} bits, but {length}Len is {stated[length]}")
        return value

    forged = bool(mode.tag_lengths) and decrypt and str(test.get("testpassed")).lower() == "false"
    if not mode.encrypts:
        message, tag = sized("message", "msg", optional=True), sized("mac", "mac")
        return checked_or_skipped(replace(blank, given=message, tag=tag, forged=forged))
    given = sized("ct" if decrypt else "pt", "payload", mode.has_aad)
    expected = b"" if forged else sized("pt" if decrypt else "ct", "payload", mode.has_aad)
    vector = replace(blank, given=given, expected=expected, forged=forged)
    if mode.has_aad:
        iv, aad, tag = sized("iv", "iv"), sized("aad", "aad", optional=True), sized("tag", "tag")
        return checked_or_skipped(replace(vector, iv=iv, aad=aad, tag=tag))
    return checked_or_skipped(
        replace(vector, iv=_tweak(test), sector_size=(stated["dataUnit"] or 0) // 8 or None)
    )


def _with_tag_apart(test: Table, tag_bits: int | None) -> Table:
    """CCM's ct ends with the tag."""
    if not tag_bits:
        raise InputError("there is no tagLen")
    both = _hex(test, "ct")
    return test | {"ct": both[: -tag_bits // 8].hex(), "tag": both[-tag_bits // 8 :].hex()}


def _tweak(test: Table) -> bytes:
    if str(test.get("tweakmode", "hex" if "tweakvalue" in test else "number")).lower() == "hex":
        return _hex(test, "tweakValue")
    if (sector := whole_number(test, "sequenceNumber")) is None:
        raise InputError("there is no sequenceNumber")
    return sector.to_bytes(BLOCK, "little")
