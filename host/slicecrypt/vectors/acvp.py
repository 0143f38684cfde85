"""NIST ACVP JSON: an internalProjection.json, or a prompt.json with its expectedResults.json."""

import json
import re
from collections.abc import Iterator
from itertools import pairwise
from pathlib import Path
from typing import Any

from slicecrypt.device import modes
from slicecrypt.device.modes import ALL_MODES
from slicecrypt.support.errors import InputError
from slicecrypt.support.textfile import read_text
from slicecrypt.vectors import naming
from slicecrypt.vectors.acvp_tests import Table, has_answer, records_of, tables, whole_number
from slicecrypt.vectors.record import (
    FILE_LIMIT,
    MONTE_CARLO_RECORDS,
    Record,
    Skipped,
    warn_of_loss,
)

PROMPT, ANSWERS = "prompt.json", "expectedResults.json"
_GROUP_FIELDS = (
    *("direction", "testtype", "keylen", "payloadlen", "incremental", "incrementalcounter"),
    *("ivlen", "aadlen", "taglen", "tweakmode", "dataunitlen", "msglen", "maclen"),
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
    rules = modes.find(naming.check_asked(path, mode, asked_mode))

    if not any("key" in test or "direction" in test for test in tests.values()):
        raise InputError(f"{path} has answers but no questions: give {PROMPT} or internalProjection.json")
    answered: dict[int, Table] = {}
    if not any(has_answer(test, rules) for test in tests.values()):
        answered = _answers(path, answers or path.with_name(ANSWERS), vector_set)
        if lacking := tests.keys() - answered.keys():
            raise InputError(f"{path}: tcId {min(lacking)} has no answer in {answers or ANSWERS}")
        tests = {number: answered[number] | test for number, test in tests.items()}
    lines, records = _lines(text), list[Record]()
    for number, test in tests.items():
        try:
            records.extend(records_of(path, lines.get(number, 1), number, test, rules))
        except InputError as error:
            raise InputError(f"{path}:{lines.get(number, 1)}: tcId {number}: {error}") from None
    if loss := next(_losses(tests, answered), None):
        warn_of_loss(path, lines.get(loss[0], 1), loss[1])
    return records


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


def _tests(path: Path, vector_set: Table) -> dict[int, Table]:
    """Each test by its tcId, with its group's fields."""
    tests: dict[int, Table] = {}
    try:
        for group in tables(vector_set, "testGroups"):
            shared = {name: group[name] for name in _GROUP_FIELDS if name in group}
            for test in tables(group, "tests"):
                if (number := whole_number(test, "tcId")) is None:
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
