"""Running files of test vectors on a board."""

from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field, replace
from pathlib import Path

from slicecrypt.device.board import Board
from slicecrypt.device.modes import mode_name
from slicecrypt.support.errors import InputError
from slicecrypt.support.paths import Paths, as_path, as_paths
from slicecrypt.support.textfile import printable, read_text, within_memory
from slicecrypt.vectors import acvp, rfc3686, rsp
from slicecrypt.vectors.answers import agree, answer_on, is_sound
from slicecrypt.vectors.record import FILE_LIMIT, Record, Skipped, Vector

__all__ = [
    "Failure",
    "Outcome",
    "Record",
    "Skipped",
    "Vector",
    "is_sound",
    "parse",
    "read",
    "read_all",
    "run",
]


def _shown(answer: bytes | None) -> str:
    return "a rejected tag" if answer is None else answer.hex() or "an accepted tag"


@dataclass(frozen=True)
class Failure:
    vector: Vector
    got: bytes | None  #: None if the board rejected the tag

    def __str__(self) -> str:
        v = self.vector
        action = f"{v.settings.mode.upper()} {'decrypt' if v.settings.decrypt else 'encrypt'}"
        lines = [
            printable(f"{v.path}:{v.line}: {action} failed") + (f" ({v.name})" if v.name else ""),
            f"  expected {_shown(v.answer)}",
            f"  got      {_shown(self.got)}",
        ]
        if not is_sound(v):
            lines.append("  pycryptodome fails it too: it is damaged, or for another cipher, mode or test")
        return "\n".join(lines)


@dataclass
class Outcome:
    passed: int = 0
    failures: list[Failure] = field(default_factory=list)
    skipped: Counter[str] = field(default_factory=Counter)  #: by reason
    skipped_files: dict[Path, str] = field(default_factory=dict)  #: those of which nothing ran, and why

    def __str__(self) -> str:
        return f"{self.passed} passed, {len(self.failures)} failed, {self.skipped.total()} skipped"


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
        raise InputError(f"{path}:{line}: this is not text; if it is an archive, unpack it first")
    if text.lstrip("\ufeff").lstrip().removeprefix("[").lstrip().startswith("{"):
        return acvp.parse(path, text, mode, answers)
    if rfc3686.START.search(text):
        if mode not in (None, "ctr"):
            raise InputError(f"{path} says that it is for CTR, but --mode is {mode}")
        return rfc3686.parse(path, text)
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
    outcome, tried = Outcome(), Counter[tuple[Path, bool, int]]()
    ran: set[Path] = set()

    def skip(path: Path | None, reason: str) -> None:
        outcome.skipped[reason] += 1
        if path and path not in ran:
            outcome.skipped_files.setdefault(path, reason)

    given = [records] if isinstance(records, Path | str) else records
    for record in (r for item in given for r in ([item] if isinstance(item, Record) else read(item))):
        if isinstance(record, Skipped):
            skip(record.path, record.reason)
            continue
        settings = record.settings
        reason = board.identity.objection(settings.mode, settings.key_bits, settings.decrypt)
        if record.monte_carlo and not reason and limit is not None:
            group = (record.path, settings.decrypt, settings.key_bits)
            tried[group] += 1
            reason = f"past the limit of {limit} Monte Carlo records" if tried[group] > limit else None
        if reason:
            skip(record.path, reason)
            continue
        ran.add(record.path)
        outcome.skipped_files.pop(record.path, None)
        got = answer_on(board, record)
        if agree(got, record):
            outcome.passed += 1
        else:
            outcome.failures.append(Failure(record, got))
            if on_failure:
                on_failure(outcome.failures[-1])
    return outcome
