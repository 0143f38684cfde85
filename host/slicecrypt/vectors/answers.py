"""Working a vector out, on a board or with pycryptodome."""

from dataclasses import dataclass, replace

from slicecrypt.device.modes import BLOCK, Message
from slicecrypt.device.transfer import Transfer
from slicecrypt.support.textfile import printable
from slicecrypt.vectors.record import Vector

_MONTE_CARLO_BLOCKS = 1000


def message_of(vector: Vector) -> Message:
    """All that goes into the cipher. For a Monte Carlo record, pycryptodome gives each input beforehand."""
    key, decrypt, mode = vector.settings.key, vector.settings.decrypt, vector.mode
    message = Message(key, decrypt, vector.iv, vector.given, vector.aad, vector.tag, vector.sector_size)
    if not vector.monte_carlo:
        return message
    # AESAVS, section 6.4. In ECB each output is the next input. In CBC it is the next but one, and
    # the IV is the second.
    inputs, chain = [vector.given + vector.iv], vector.iv
    for _ in range(_MONTE_CARLO_BLOCKS * BLOCK // len(inputs[0]) - 1):
        inputs.append(mode.reference(Message(key, decrypt, chain, inputs[-1]))[0])
        chain = mode.chain_after(chain, inputs[-2], inputs[-1], decrypt)
    return replace(message, text=b"".join(inputs))


def _answer(vector: Vector, text: bytes, tag: bytes, authentic: bool) -> bytes | None:
    """In the form of `Vector.answer`."""
    text = text[-BLOCK:] if vector.monte_carlo else text if vector.mode.encrypts else b""
    if vector.settings.decrypt:
        return text if authentic else None
    return text + tag


def _agree(got: bytes | None, vector: Vector) -> bool:
    if got is None or vector.bits is None:
        return got == vector.answer
    unused = 8 * len(got) - vector.bits
    return int.from_bytes(got) >> unused == int.from_bytes(vector.expected) >> unused


def is_sound(vector: Vector) -> bool:
    """Whether pycryptodome passes the vector. If not, a failure is no evidence against the board."""
    text, tag = vector.mode.reference(message_of(vector))
    return _agree(_answer(vector, text, tag, tag == vector.tag), vector)


def _shown(answer: bytes | None) -> str:
    return "a rejected tag" if answer is None else answer.hex() or "an accepted tag"


@dataclass(frozen=True)
class Failure:
    vector: Vector
    got: bytes | None  #: None if the board rejected the tag
    block: tuple[int, bytes] | None = (
        None  #: Monte Carlo: the first wrong block's number, and its right value
    )

    def __str__(self) -> str:
        v = self.vector
        ways = ("encrypt", "decrypt") if v.mode.encrypts else ("generate", "verify")
        action = f"{v.mode} {ways[v.settings.decrypt]}"
        where = ", ".join(filter(None, (v.name, self.block and f"block {self.block[0]}")))
        lines = [
            printable(f"{v.path}:{v.line}: {action} failed") + (f" ({where})" if where else ""),
            f"  expected {_shown(self.block[1] if self.block else v.answer)}",
            f"  got      {_shown(self.got)}",
        ]
        if not self.block and not is_sound(v):
            lines.append("  pycryptodome fails it too: it is damaged, or for another cipher, mode or test")
        return "\n".join(lines)


def failure_of(vector: Vector, message: Message, done: Transfer) -> Failure | None:
    """What is wrong with the board's answer to the vector's message."""
    text = bytes(done.text)
    if vector.monte_carlo and text != (right := vector.mode.reference(message)[0]):
        at = next(at for at in range(0, len(right), BLOCK) if text[at:][:BLOCK] != right[at:][:BLOCK])
        return Failure(vector, text[at:][:BLOCK], (at // BLOCK, right[at:][:BLOCK]))
    got = _answer(vector, text, done.tag, done.authentic)
    return None if _agree(got, vector) else Failure(vector, got)
