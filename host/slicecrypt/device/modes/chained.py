"""What ECB, CBC and CTR share: no packets, and no state but one chaining value that the host can follow."""

from collections.abc import Iterator
from functools import partial

from slicecrypt.device.cipher import DIFFERS, BaseCipher
from slicecrypt.device.link import Link
from slicecrypt.device.modes.mode import Message, Mode
from slicecrypt.device.packets import BLOCK, padded
from slicecrypt.device.requests import exchange, write
from slicecrypt.device.transfer import Engine, Progress, Step, Transfer
from slicecrypt.support.errors import CheckError, InputError


class ChainedMode(Mode):
    def transfer(self, message: Message) -> Transfer:
        return _Blocks(self, message)


class _Blocks(Transfer):
    def __init__(self, mode: Mode, message: Message) -> None:
        super().__init__(mode.keying(message.key, message.decrypt and mode.inverse))
        self._mode, self._given, self._chain = mode, message.text, message.iv

    def steps(self, link: Link) -> Iterator[Step]:
        start, setup = len(self.text), [write("IV", self._chain)] if self._chain else []
        while start < len(self._given):
            piece = self._given[start : start + link.payload]
            yield Step([*setup, exchange(padded(piece))], partial(self._confirm, piece))
            start, setup = start + len(piece), []

    def _confirm(self, piece: bytes, reply: bytes) -> None:
        self._chain = self._mode.chain_after(self._chain, piece, reply, self.settings.decrypt)
        self.text += reply[: len(piece)]


class Cipher(BaseCipher):
    """ECB, CBC or CTR. Made by `Board.new`."""

    def __init__(
        self, mode: Mode, engine: Engine, key: bytes, iv: bytes | None, verify: bool, made_up_iv: bool = False
    ) -> None:
        super().__init__(mode.name, made_up_iv=made_up_iv)
        mode.check_iv(iv)
        self._mode, self._engine, self._key, self._verify = mode, engine, key, verify
        #: The IV or the first counter block. It is random if none was given.
        self.iv = self.IV = self._chain = iv or b""
        self.nonce: bytes | None = None

    def _process(self, data: bytes, decrypt: bool, progress: Progress | None) -> bytes:
        if len(data) % BLOCK:
            raise InputError(f"{self._mode} takes whole blocks of {BLOCK} bytes, not {len(data)} bytes")
        answer = self._run(self._mode, Message(self._key, decrypt, self._chain, data), progress)
        self._chain = self._mode.chain_after(self._chain, data, answer, decrypt)
        if self._chain:  # without one, the calls are independent
            self._decrypts = decrypt
        return answer

    def _run(self, mode: Mode, message: Message, progress: Progress | None) -> bytes:
        if not message.text:
            return b""
        transfer = mode.transfer(message)
        self._engine([transfer], progress)
        if self._verify and transfer.text != mode.reference(message)[0]:
            raise CheckError(DIFFERS)
        return bytes(transfer.text)
