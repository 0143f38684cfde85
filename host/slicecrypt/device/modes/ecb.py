"""ECB (SP 800-38A)."""

from Crypto.Cipher import AES

from slicecrypt.device.modes.chained import ChainedMode, Cipher
from slicecrypt.device.modes.mode import Message
from slicecrypt.device.transfer import Engine


class Ecb(ChainedMode):
    name, constant = "ecb", AES.MODE_ECB
    iv_bytes, least_text = 0, AES.block_size
    whole_blocks = inverse = True

    def new(self, engine: Engine, key: bytes, iv: bytes | None, verify: bool) -> Cipher:
        return Cipher(self, engine, key, iv, verify)

    def reference(self, message: Message) -> tuple[bytes, bytes]:
        cipher = AES.new(message.key, AES.MODE_ECB)
        return (cipher.decrypt if message.decrypt else cipher.encrypt)(message.text), b""


ECB = Ecb()
