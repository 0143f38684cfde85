"""Running vectors on a board, many in flight at once."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from slicecrypt.device.board import Board
from slicecrypt.device.identity import Identity
from slicecrypt.device.modes import Message
from slicecrypt.vectors.answers import Failure, failure_of, message_of
from slicecrypt.vectors.record import Record, Skipped, Vector

_BATCH_BYTES = 1 << 17  #: on the line; the host waits for a reply only at a batch's end
_RECORD_BYTES = 100  #: on the line, beside the text and the AAD


@dataclass
class Outcome:
    passed: int = 0
    failures: list[Failure] = field(default_factory=list)
    skipped: Counter[str] = field(default_factory=Counter)  #: by reason
    skipped_files: dict[Path, str] = field(default_factory=dict)  #: those of which nothing ran, and why
    bytes: int = 0  #: of text and AAD
    seconds: float = 0  #: simulated on a virtual board
    baud: int = 0

    def __str__(self) -> str:
        return f"{self.passed} passed, {len(self.failures)} failed, {self.skipped.total()} skipped"

    def as_json(self) -> dict[str, Any]:
        return {
            "passed": self.passed,
            "failed": len(self.failures),
            "skipped": self.skipped.total(),
            "bytes": self.bytes,
            "seconds": self.seconds,
            "baud": self.baud,
            "failures": list(map(str, self.failures)),
            "skipped_by_reason": dict(self.skipped),
        }


def _served(
    identity: Identity, records: Iterable[Record], limit: int | None, outcome: Outcome
) -> Iterator[Vector]:
    """The records that the core can run. The others are counted in `outcome`."""
    tried, ran = Counter[tuple[Path, bool, int]](), set[Path]()

    def objection(vector: Vector) -> str | None:
        settings = vector.settings
        reason = identity.objection(settings.mode, settings.key_bits, settings.decrypt)
        if reason or not vector.monte_carlo or limit is None:
            return reason
        group = (vector.path, settings.decrypt, settings.key_bits)
        tried[group] += 1
        return f"past the limit of {limit} Monte Carlo records" if tried[group] > limit else None

    for record in records:
        if reason := record.reason if isinstance(record, Skipped) else objection(record):
            outcome.skipped[reason] += 1
            if record.path and record.path not in ran:
                outcome.skipped_files.setdefault(record.path, reason)
        elif isinstance(record, Vector):
            ran.add(record.path)
            outcome.skipped_files.pop(record.path, None)
            yield record


def _batches(vectors: Iterable[Vector]) -> Iterator[list[tuple[Vector, Message]]]:
    batch, size = [], 0
    for vector in vectors:
        batch.append((vector, message := message_of(vector)))
        size += _RECORD_BYTES + len(message.text) + len(message.aad)
        if size >= _BATCH_BYTES:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch


def run_records(
    board: Board, records: Iterable[Record], limit: int | None, on_failure: Callable[[Failure], object] | None
) -> Outcome:
    outcome, started = Outcome(), board.link.now()
    for batch in _batches(_served(board.identity, records, limit, outcome)):
        transfers = [vector.mode.transfer(message) for vector, message in batch]
        board.carry_out(transfers)
        for (vector, message), done in zip(batch, transfers, strict=True):
            outcome.bytes += len(message.text) + len(message.aad)
            if failure := failure_of(vector, message, done):
                outcome.failures.append(failure)
                if on_failure:
                    on_failure(failure)
            else:
                outcome.passed += 1
    outcome.seconds, outcome.baud = board.link.now() - started, board.link.baud
    return outcome
