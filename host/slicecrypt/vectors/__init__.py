"""Running files of test vectors on a board."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from slicecrypt.device.board import Board
from slicecrypt.device.modes import BLOCK
from slicecrypt.support.errors import InputError
from slicecrypt.support.textfile import printable, read_text
from slicecrypt.vectors import acvp, rfc3686, rsp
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

_MONTE_CARLO_BLOCKS = 1000


@dataclass(frozen=True)
class Failure:
    vector: Vector
    got: bytes

    def __str__(self) -> str:
        v = self.vector
        action = f"{v.settings.mode.upper()} {'decrypt' if v.settings.decrypt else 'encrypt'}"
        lines = [
            printable(f"{v.path}:{v.line}: {action} failed") + (f" ({v.name})" if v.name else ""),
            f"  expected {v.expected.hex()}",
            f"  got      {self.got.hex()}",
        ]
        if not is_sound(v):
            lines.append("  pycryptodome fails it too: it is damaged, or for another cipher, mode or test")
        return "\n".join(lines)


@dataclass
class Outcome:
    passed: int = 0
    failures: list[Failure] = field(default_factory=list)
    skipped: Counter[str] = field(default_factory=Counter)  #: by reason

    def __str__(self) -> str:
        return f"{self.passed} passed, {len(self.failures)} failed, {self.skipped.total()} skipped"


def read(path: Path, mode: str | None = None, answers: Path | None = None) -> list[Record]:
    """The records of a NIST CAVP, NIST ACVP or RFC 3686 file.

    `mode` is for a file that does not say. `answers` is an ACVP prompt's expected results.
    """
    return parse(path, read_text(path, FILE_LIMIT, "vector file"), mode, answers)


def read_all(paths: Sequence[Path], mode: str | None = None, answers: Path | None = None) -> list[Record]:
    """`read` for each file. ACVP answers that are listed with their prompt are read once, through it."""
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
    records: Iterable[Record],
    *,
    limit: int | None = None,
    on_failure: Callable[[Failure], object] | None = None,
) -> Outcome:
    """Run each record. `limit` is the most Monte Carlo records for each file, direction and key size."""
    outcome, tried = Outcome(), Counter[tuple[Path, bool, int]]()
    for record in records:
        if isinstance(record, Skipped):
            outcome.skipped[record.reason] += 1
            continue
        settings = record.settings
        reason = board.identity.objection(settings.mode, settings.key_bits, settings.decrypt)
        if record.monte_carlo and not reason and limit is not None:
            group = (record.path, settings.decrypt, settings.key_bits)
            tried[group] += 1
            reason = f"past the limit of {limit} Monte Carlo records" if tried[group] > limit else None
        if reason:
            outcome.skipped[reason] += 1
            continue
        cipher = board.new(settings.key, settings.mode, record.iv or None)
        got = _answer(cipher.decrypt if settings.decrypt else cipher.encrypt, record)
        if _agree(got, record):
            outcome.passed += 1
        else:
            outcome.failures.append(Failure(record, got))
            if on_failure:
                on_failure(outcome.failures[-1])
    return outcome


def is_sound(vector: Vector) -> bool:
    """Whether pycryptodome passes the vector. If not, a failure is no evidence against the board."""
    chain = vector.iv

    def process(given: bytes) -> bytes:
        nonlocal chain
        answer = vector.settings.reference(chain, given)
        chain = vector.settings.chain_after(chain, given, answer)
        return answer

    return _agree(_answer(process, vector), vector)


def _agree(got: bytes, vector: Vector) -> bool:
    unused = 0 if vector.bits is None else 8 * len(got) - vector.bits
    return int.from_bytes(got) >> unused == int.from_bytes(vector.expected) >> unused


def _answer(process: Callable[[bytes], bytes], vector: Vector) -> bytes:
    if not vector.monte_carlo:
        return process(vector.given)
    # AESAVS, section 6.4. In ECB each output is the next input. In CBC it is the next but one, and
    # the IV is the second, so two blocks can make each trip.
    blocks = vector.given + vector.iv
    for _ in range(_MONTE_CARLO_BLOCKS * BLOCK // len(blocks)):
        blocks = process(blocks)
    return blocks[-BLOCK:]
