"""A virtual board on a bad line."""

import random
from collections import Counter

from slicecrypt.device.link import frames
from slicecrypt.device.registers import REGISTERS
from slicecrypt.device.requests import read
from slicecrypt.rtl import catalogue
from slicecrypt.sim.port import Options, VirtualPort


def ask_directly(port, request):
    """A request's reply, without `connect`, which would wipe the board."""
    port.write(frames.END + frames.encode(b"test" + request.commands))
    decoder, bodies = frames.Decoder(), []
    while not any(body and body.startswith(b"test") for body in bodies):
        data = port.read(1)
        assert data, "the board did not answer"
        bodies = decoder.feed(data)
    assert bodies[-1][-1] == 0, "the board refused"
    return bodies[-1][4:-1]


def is_configured(port):
    return bool(
        REGISTERS["STATUS"].unpack(int.from_bytes(ask_directly(port, read("STATUS")), "little"))["configured"]
    )


class NoisyPort(VirtualPort):
    """Flips, drops or inserts one byte in `one_in`, both ways, and resets the board at given byte counts."""

    def __init__(
        self, options="", *, seed=0, one_in=None, resets=(), modes=("ecb", "cbc", "ctr"), cores=("ttable32",)
    ):
        print(f"seed {seed}")
        self.rng, self.one_in, self.resets = random.Random(seed), one_in, sorted(resets)
        self.injected, self.bytes_read = Counter(), 0
        super().__init__([*map(catalogue.find, cores)], Options.parse(f"{options}&modes={','.join(modes)}"))

    def spoil(self, data):
        spoilt = bytearray()
        for byte in data:
            kind = self.one_in and self.rng.randrange(self.one_in) == 0
            kind = kind and self.rng.choice(("flip", "drop", "insert"))
            if kind:
                self.injected[kind] += 1
            if kind == "insert":
                spoilt.append(self.rng.choice((0xC0, 0xDB, self.rng.randrange(256))))
            if kind != "drop":
                spoilt.append(byte ^ (kind == "flip") << self.rng.randrange(8) if kind else byte)
        return bytes(spoilt)

    def write(self, data):
        super().write(self.spoil(data))
        return len(data)

    def read(self, size=1):
        data = super().read(size)
        self.bytes_read += len(data)
        if self.resets and self.bytes_read >= self.resets[0]:
            self.resets.pop(0)
            self.injected["reset"] += 1
            self.press_reset()
        return self.spoil(data)
