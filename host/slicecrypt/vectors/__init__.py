"""Running files of test vectors on a board."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from pathlib import Path

from slicecrypt.device.board import Board
from slicecrypt.device.modes import mode_name
from slicecrypt.support.errors import InputError
from slicecrypt.support.paths import Paths, as_path, as_paths
from slicecrypt.support.textfile import read_text, within_memory
from slicecrypt.vectors import acvp, rfc3686, rsp
from slicecrypt.vectors.answers import Failure, is_sound
from slicecrypt.vectors.nist import nist_files
from slicecrypt.vectors.record import FILE_LIMIT, Record, Skipped, Vector
from slicecrypt.vectors.running import Outcome, run_records

__all__ = [
    "Failure",
    "Outcome",
    "Record",
    "Skipped",
    "Vector",
    "is_sound",
    "nist_files",
    "parse",
    "read",
    "read_all",
    "run",
]


def read(path: Path | str, mode: str | int | None = None, answers: Path | str | None = None) -> list[Record]:
    """The records of a NIST CAVP, NIST ACVP or RFC 3686 file.

    `mode` is for a file that does not say. `answers` is an ACVP prompt's expected results.
    """
    path, mode = as_path(path), None if mode is None else mode_name(mode)
    with within_memory(path, "vector file"):
        text = read_text(path, FILE_LIMIT, "vector file")
        records = parse(path, text, mode, None if answers is None else as_path(answers))
        return [replace(record, path=path) if isinstance(record, Skipped) else record for record in records]


def read_all(paths: Paths, mode: str | int | None = None, answers: Path | str | None = None) -> list[Record]:
    """`read` for each file. ACVP answers that are listed with their prompt are read once, through it."""
    paths = as_paths(paths)
    through_prompt = {path.with_name(acvp.ANSWERS) for path in paths if path.name == acvp.PROMPT}
    return [record for path in paths if path not in through_prompt for record in read(path, mode, answers)]


def parse(path: Path, text: str, mode: str | None = None, answers: Path | None = None) -> list[Record]:
    if (position := text.find("\0")) >= 0:
        line = 1 + text.count("\n", 0, position)
        raise InputError(
            f"{path}:{line}: this is not text in any one encoding; if it is an archive, unpack it"
        )
    if text.lstrip("\ufeff").lstrip().removeprefix("[").lstrip().startswith("{"):
        return acvp.parse(path, text, mode, answers)
    if rfc3686.START.search(text):
        return rfc3686.parse(path, text, mode)
    return rsp.parse(path, text, mode)


def run(
    board: Board,
    records: Iterable[Record | Path | str] | Path,
    *,
    limit: int | None = None,
    on_failure: Callable[[Failure], object] | None = None,
) -> Outcome:
    """Run each record, or each file's.

    `limit` is the most Monte Carlo records for each file, direction and key size.
    """
    given = [records] if isinstance(records, Path | str) else records
    each = (record for item in given for record in ([item] if isinstance(item, Record) else read(item)))
    return run_records(board, each, limit, on_failure)
