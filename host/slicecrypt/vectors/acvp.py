"""NIST ACVP JSON: an internalProjection.json, or a prompt.json with its expectedResults.json."""

import json
import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise
from pathlib import Path
from typing import Any

from slicecrypt.device.keys import parse_hex
from slicecrypt.device.modes import ALL_MODES, BLOCK, Settings
from slicecrypt.support.errors import InputError
from slicecrypt.support.textfile import read_text
from slicecrypt.vectors import naming
from slicecrypt.vectors.record import (
    FILE_LIMIT,
    MONTE_CARLO_RECORDS,
    NOT_WHOLE_BYTES,
    Record,
    Skipped,
    Vector,
    checked,
    checked_or_skipped,
    warn_of_loss,
)

Table = dict[str, Any]
PROMPT, ANSWERS = "prompt.json", "expectedResults.json"
_GROUP_FIELDS = (
    *("direction", "testtype", "keylen", "payloadlen", "incremental", "incrementalcounter"),
    *("ivlen", "aadlen", "taglen", "tweakmode", "dataunitlen"),
)


def parse(path: Path, text: str, asked_mode: str | None, answers: Path | None = None) -> list[Record]:
    vector_set = _vector_set(path, text)
    tests = _tests(path, vector_set)
    algorithm = str(vector_set.get("algorithm", ""))[:40]
    if algorithm and not re.search(r"(?<![A-Z])AES", algorithm.upper()):
        return [Skipped(f"{algorithm!r} is not AES")] * len(tests)
    try:
        mode = naming.find_mode(Path() if algorithm else path, algorithm, None if algorithm else asked_mode)
    except naming.UnknownModeError:
        if not algorithm:
            raise
        return [Skipped(f"no board has {algorithm!r}")] * len(tests)
    if mode not in ALL_MODES:
        return [Skipped(f"no board has {mode.upper()} mode")] * len(tests)
    naming.find_mode(path, f"mode: {mode}", asked_mode)  # refuses a --mode that says otherwise

    if not any("key" in test or "direction" in test for test in tests.values()):
        raise InputError(f"{path} has answers but no questions: give {PROMPT} or internalProjection.json")
    answered: dict[int, Table] = {}
    if not any(_has_answer(test, mode) for test in tests.values()):
        answered = _answers(path, answers or path.with_name(ANSWERS), vector_set)
        if lacking := tests.keys() - answered.keys():
            raise InputError(f"{path}: tcId {min(lacking)} has no answer in {answers or ANSWERS}")
        tests = {number: answered[number] | test for number, test in tests.items()}
    lines, records = _lines(text), list[Record]()
    for number, test in tests.items():
        try:
            records.extend(_records(path, lines.get(number, 1), number, test, mode))
        except InputError as error:
            raise InputError(f"{path}:{lines.get(number, 1)}: tcId {number}: {error}") from None
    if loss := next(_losses(tests, answered), None):
        warn_of_loss(path, lines.get(loss[0], 1), loss[1])
    return records


def _has_answer(test: Table, mode: str) -> bool:
    if mode != "gcm":
        return {"pt", "ct"} <= test.keys() or "resultsarray" in test
    if str(test.get("direction")).strip().lower() == "encrypt":
        return "tag" in test
    return "testpassed" in test or bool(test.get("pt"))


def _vector_set(path: Path, text: str) -> Table:
    def table(pairs: list[tuple[str, Any]]) -> Table:
        found = {key.lower(): value for key, value in pairs}
        if len(found) < len(pairs):  # JSON would keep the last, and two tests would pass as one
            near = f" (near tcId {found['tcid']})" if isinstance(found.get("tcid"), int) else ""
            raise InputError(f"{path}: an object has the same name twice{near}: lines are lost or repeated")
        return found

    try:
        loaded = json.loads(text.strip("\ufeff\x1a"), object_pairs_hook=table)
    except json.JSONDecodeError as error:
        raise InputError(f"{path}:{error.lineno}: this is not valid JSON: {error.msg}") from None
    except InputError:
        raise
    except (RecursionError, ValueError):
        raise InputError(
            f"{path} is not an ACVP file: its JSON is too deep, or has too long a number"
        ) from None
    # On the wire, a vector set follows an object that gives the protocol's version.
    sets = [s for s in (loaded if isinstance(loaded, list) else [loaded]) if isinstance(s, dict)]
    sets = [s for s in sets if "testgroups" in s]
    if len(sets) != 1:
        raise InputError(f"{path} is not an ACVP vector set: it must have one object with testGroups")
    if "numberoftests" in sets[0]:
        raise InputError(f"{path} is in Wycheproof's format, not ACVP's; this format is not read")
    return sets[0]


def _tables(parent: Table, name: str) -> list[Table]:
    found = parent.get(name.lower())
    if not (isinstance(found, list) and found and all(isinstance(item, dict) for item in found)):
        raise InputError(f"{name} must be a list of objects, and not empty")
    return found


def _whole_number(fields: Table, name: str) -> int | None:
    if (value := fields.get(name.lower())) is None:
        return None
    if not (found := re.fullmatch(r"\s*([0-9]{1,12})(?:\.0)?\s*", str(value))):
        raise InputError(f"{name} must be a whole number")
    return int(found[1])


def _tests(path: Path, vector_set: Table) -> dict[int, Table]:
    """Each test by its tcId, with its group's fields."""
    tests: dict[int, Table] = {}
    try:
        for group in _tables(vector_set, "testGroups"):
            shared = {name: group[name] for name in _GROUP_FIELDS if name in group}
            for test in _tables(group, "tests"):
                if (number := _whole_number(test, "tcId")) is None:
                    raise InputError(f"test number {len(tests) + 1} has no tcId")
                if number in tests:
                    raise InputError(f"two tests have tcId {number}")
                tests[number] = shared | {name: value for name, value in test.items() if value is not None}
    except InputError as error:
        raise InputError(f"{path}: {error}") from None
    return tests


def _answers(prompt: Path, path: Path, questions: Table) -> dict[int, Table]:
    if not path.exists():
        raise InputError(f"{prompt} has no answers, and there is no {path}: name their file with --answers")
    answer_set = _vector_set(path, read_text(path, FILE_LIMIT, "vector file"))
    for name in ("vsId", "algorithm"):
        if len({str(s[name.lower()]).upper() for s in (questions, answer_set) if name.lower() in s}) > 1:
            raise InputError(f"{path} does not answer {prompt}: their {name} differs")
    return _tests(path, answer_set)


def _losses(tests: dict[int, Table], answered: dict[int, Table]) -> Iterator[tuple[int, str]]:
    """Signs of lost tests, each with the tcId where it shows."""
    for before, number in pairwise([0, *sorted(tests)]):
        if number > before + 1:
            yield number, f"tcId is {number} where {before + 1} is due"
    if unasked := answered.keys() - tests.keys():
        yield max(tests), f"tcId {min(unasked)} has an answer but no question"
    for number, test in tests.items():
        if isinstance(results := test.get("resultsarray"), list) and 0 < len(results) < MONTE_CARLO_RECORDS:
            yield number, f"tcId {number} has {len(results)} of {MONTE_CARLO_RECORDS} results"


def _lines(text: str) -> dict[int, int]:
    lines, line, position = {}, 1, 0
    for found in re.finditer(r'"tcId"\s*:\s*"?([0-9]{1,12})', text, re.IGNORECASE):
        line, position = line + text.count("\n", position, found.start()), found.start()
        lines[int(found[1])] = line
    return lines


def _is_monte_carlo(test: Table) -> bool:
    return str(test.get("testtype")).upper() == "MCT" or bool(test.get("resultsarray"))


def _records(path: Path, line: int, number: int, test: Table, mode: str) -> Iterator[Record]:
    direction = str(test.get("direction")).strip().lower()
    if direction not in ("encrypt", "decrypt"):
        raise InputError("direction must be encrypt or decrypt")
    if mode in ("gcm", "xts"):
        settings = Settings(_hex(test, "key"), mode, direction == "decrypt")
        if (bits := _whole_number(test, "keyLen")) not in (None, settings.key_bits):
            raise InputError(f"the key is {settings.key_bits} bits, but keyLen is {bits}")
        yield _packet_record(Vector(path, line, settings, b"", b"", b"", name=f"tcId {number}"), test)
        return
    if mode == "ctr" and str(test.get("testtype")).upper() == "CTR":
        if str(test.get("incrementalcounter", test.get("incremental"))).lower() == "false":
            yield Skipped("the counter counts down")
            return
        if not test.get("iv"):
            yield Skipped("the test leaves the counter to the implementation")
            return
    decrypt, monte_carlo = direction == "decrypt", _is_monte_carlo(test)
    key_bits, length = _whole_number(test, "keyLen"), _whole_number(test, "payloadLen")
    for index, fields in enumerate(_tables(test, "resultsArray") if monte_carlo else [test]):
        key, plaintext, ciphertext = (_hex(fields, name) for name in ("key", "pt", "ct"))
        if key_bits not in (None, 8 * len(key)):
            raise InputError(f"the key is {8 * len(key)} bits, but keyLen is {key_bits}")
        given, expected = (ciphertext, plaintext) if decrypt else (plaintext, ciphertext)
        iv = b"" if mode == "ecb" else _hex(fields, "iv")
        bits = length if mode == "ctr" and length and 0 < 8 * len(given) - length < 8 else None
        name = f"tcId {number}" + (f", result {index}" if monte_carlo else "")
        settings = Settings(key, mode, decrypt)
        yield checked(Vector(path, line, settings, iv, given, expected, monte_carlo, bits, name))


def _packet_record(blank: Vector, test: Table) -> Record:
    """A test of GCM, GMAC or XTS."""
    stated = {name: _whole_number(test, f"{name}Len") for name in ("payload", "iv", "aad", "tag", "dataUnit")}
    if any(bits and bits % 8 for bits in stated.values()):
        return NOT_WHOLE_BYTES

    def sized(name: str, length: str, optional: bool = False) -> bytes:
        value = b"" if optional and name not in test and not stated[length] else _hex(test, name)
        if stated[length] not in (None, 8 * len(value)):
            raise InputError(f"{name} is {8 * len(value)} bits, but {length}Len is {stated[length]}")
        return value

    gcm, decrypt = blank.settings.mode == "gcm", blank.settings.decrypt
    forged = gcm and decrypt and str(test.get("testpassed")).lower() == "false"
    given = sized("ct" if decrypt else "pt", "payload", gcm)
    expected = b"" if forged else sized("pt" if decrypt else "ct", "payload", gcm)
    vector = replace(blank, given=given, expected=expected, forged=forged)
    if gcm:
        iv, aad, tag = sized("iv", "iv"), sized("aad", "aad", optional=True), sized("tag", "tag")
        return checked_or_skipped(replace(vector, iv=iv, aad=aad, tag=tag))
    if str(test.get("tweakmode", "hex" if "tweakvalue" in test else "number")).lower() == "hex":
        tweak = _hex(test, "tweakValue")
    elif (sector := _whole_number(test, "sequenceNumber")) is not None:
        tweak = sector.to_bytes(BLOCK, "little")
    else:
        raise InputError("there is no sequenceNumber")
    return checked_or_skipped(replace(vector, iv=tweak, sector_size=(stated["dataUnit"] or 0) // 8 or None))


def _hex(fields: Table, name: str) -> bytes:
    if not isinstance(fields.get(name.lower()), str):
        raise InputError(f"there is no {name} in hex")
    return parse_hex(fields[name.lower()], name)
