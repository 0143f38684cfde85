"""CBC (SP 800-38A)."""

import os

from Crypto.Cipher import AES

from slicecrypt.device.modes.chained import ChainedMode, Cipher
from slicecrypt.device.modes.mode import Message
from slicecrypt.device.packets import BLOCK
from slicecrypt.device.transfer import Engine


class Cbc(ChainedMode):
    name, constant = "cbc", AES.MODE_CBC
    least_text = BLOCK
    whole_blocks = inverse = True

    def new(self, engine: Engine, key: bytes, iv: bytes | None, verify: bool) -> Cipher:
        return Cipher(self, engine, key, os.urandom(BLOCK) if iv is None else iv, verify, iv is None)

    def reference(self, message: Message) -> tuple[bytes, bytes]:
        cipher = AES.new(message.key, AES.MODE_CBC, iv=message.iv)
        return (cipher.decrypt if message.decrypt else cipher.encrypt)(message.text), b""

    def chain_after(self, chain: bytes, given: bytes, answer: bytes, decrypt: bool) -> bytes:
        return (given if decrypt else answer)[-BLOCK:] or chain


CBC = Cbc()
