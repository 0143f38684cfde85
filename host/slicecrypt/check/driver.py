"""Drives the pair of cores cycle by cycle under cocotb, and enforces the handshake as it goes."""

import random
from collections import deque
from collections.abc import Sequence
from typing import Any

from cocotb.triggers import Timer
from cocotb.types import LogicArray
from Crypto.Cipher import AES

from slicecrypt.check import puffin2
from slicecrypt.device.registers import key_size_code
from slicecrypt.rtl.catalogue import Core
from slicecrypt.support.errors import CheckError

PATIENCE = 5000  # cycles without progress before the core counts as hung

Pair = tuple[bytes, bytes]  # one value for each copy


def reference(cipher: str, key: bytes, block: bytes, decrypt: bool) -> bytes:
    """What the core must answer."""
    if cipher == "aes":
        aes = AES.new(key, AES.MODE_ECB)
        return aes.decrypt(block) if decrypt else aes.encrypt(block)
    return (puffin2.decrypt if decrypt else puffin2.encrypt)(key, block)


class Driver:
    def __init__(self, dut: Any, core: Core, rng: random.Random) -> None:
        self.dut, self.core, self.rng = dut, core, rng
        self.words = core.block_bits // core.width
        self.phase = ""  # what is being tested, for messages
        self.idle_data: int | None = None  # in_data while in_valid is low; None is X
        self.now = 0
        self.checked = 0
        self.starts: list[int] = []  # the cycle that took each block's first word
        self.latencies: list[int] = []
        self.slot = 0
        self._slots: dict[int, tuple[Pair, bool]] = {}  # the keys and the direction of each
        self._expected: deque[tuple[int, Pair]] = deque()
        self._received: list[int] = []
        self._ready = self._was_reset = self._keyed = False
        self._driven: dict[str, int | None] = {}

    def fail(self, rule: str) -> CheckError:
        return CheckError(f"{rule} (cycle {self.now}, in {self.phase})")

    def _drive(self, **values: int | None) -> None:
        for name, value in values.items():
            if self._driven.get(name, -1) != value:
                self._driven[name] = value
                port = getattr(self.dut, name)
                port.value = LogicArray("X" * len(port)) if value is None else value

    def _flag(self, name: str) -> bool:
        bits = str(getattr(self.dut, name).value)
        if bits.strip("01"):
            raise self.fail(f"{name} is unknown after reset")
        if bits[0] != bits[1]:
            raise self.fail(f"the timing of {name} depends on the key or the data")
        return bits[0] == "1"

    async def step(self, data: int | None = None, *, rst: bool = False, rekey: bool = False) -> bool:
        """One cycle, with `data` offered if given. Says whether in_ready was high in it."""
        self._drive(clk=0, rst=rst, rekey=rekey, in_valid=data is not None, key_slot=self.slot)
        self._drive(in_data=self.idle_data if data is None else data)
        await Timer(50, "ns")
        ready = self._ready
        if self._was_reset and not rst:
            if not rekey and self._flag("in_ready") != ready:
                raise self.fail("in_ready follows an input within the cycle")
            if ready and not self._keyed:
                raise self.fail("in_ready is high after reset, before any key setup")
            self._watch_output()
        self._drive(clk=1)
        await Timer(50, "ns")
        self.now += 1
        if rst:
            self._was_reset, self._keyed = True, False
            self._expected.clear()
            self._received.clear()
        self._keyed |= rekey
        self._ready = self._flag("in_ready")
        return ready

    def _watch_output(self) -> None:
        if not self._flag("out_valid"):
            if self._received:
                raise self.fail("out_valid fell in the middle of a block")
            return
        if not self._expected:
            raise self.fail("out_valid is high with no block in flight")
        bits = str(self.dut.out_data.value)
        if bits.strip("01"):
            raise self.fail("out_data has unknown bits while out_valid is high")
        start, expected = self._expected[0]
        if not self._received:
            self.latencies.append(self.now - start)
        self._received.append(int(bits, 2))
        if len(self._received) < self.words:
            return
        width = self.core.width
        for copy in (0, 1):
            got = 0
            for word in self._received:
                got = got << width | (word >> width * copy) % (1 << width)
            if got != int.from_bytes(expected[copy]):
                raise self.fail(f"got {got:0{self.core.block_bits // 4}x}, expected {expected[copy].hex()}")
        self.checked += 2
        self._expected.popleft()
        self._received.clear()

    async def idle(self, cycles: int) -> None:
        for _ in range(cycles):
            await self.step()

    async def select(self, slot: int) -> None:
        """Name a key slot, as early as the rules allow, for the next block or key setup."""
        if slot == self.slot or self.core.mixes_slots:
            self.slot = slot
            return
        await self.drain()
        self.slot = slot
        await self.idle(2)

    def _stray(self) -> None:
        """A core that mixes slots may look at `key_slot` only with `rekey` or a block's first word."""
        if self.core.mixes_slots:
            self.slot = self.rng.choice(list(self._slots))

    async def start_rekey(
        self, keys: Pair, decrypt: bool, *, spare: bytes | None = None, reset: bool = False
    ) -> None:
        """Fill the key stores and pulse `rekey`, with `reset` straight after a cycle of `rst`.

        `spare` fills the stores past the key's end.
        """
        self._slots[self.slot] = keys, decrypt
        stores = [(key + (spare or self.rng.randbytes(32)))[:32] for key in keys]
        size = key_size_code(8 * len(keys[0]))
        self._drive(keys=int.from_bytes(stores[1] + stores[0]))
        await self.step(rst=reset)
        self._drive(decrypt=decrypt, key_size=size)
        await self.step(rekey=True)
        self._drive(decrypt=not decrypt, key_size=(size + 1) % 3)  # they count only with the pulse

    async def rekey(
        self, keys: Pair, decrypt: bool, *, spare: bytes | None = None, reset: bool = False
    ) -> int:
        """A whole key setup. Gives its cycles."""
        await self.start_rekey(keys, decrypt, spare=spare, reset=reset)
        slot = self.slot
        for cycles in range(1, PATIENCE):
            if self._ready:
                self.slot = slot
                if self.core.key_slots > 1 and not spare:  # the store now serves another slot
                    self._drive(keys=self.rng.getrandbits(512))
                return cycles
            self._stray()
            await self.step()
        raise self.fail(f"in_ready did not rise within {PATIENCE} cycles of rekey")

    async def send(self, blocks: Pair, words: int | None = None) -> None:
        """Offer a block until it is taken. `words` cuts it short, for a reset to follow."""
        width = self.core.width
        values = [int.from_bytes(block) for block in blocks]
        shifts = range(self.core.block_bits - width, -1, -width)
        data = [sum((values[n] >> shift) % (1 << width) << width * n for n in (0, 1)) for shift in shifts]
        for _ in range(PATIENCE):
            if self._ready:
                break
            await self.step(data[0])
        else:
            raise self.fail(f"in_ready stayed low for {PATIENCE} cycles")
        slot = self.slot
        keys, decrypt = self._slots[slot]
        a, b = (reference(self.core.cipher, keys[n], blocks[n], decrypt) for n in (0, 1))
        self._expected.append((self.now, (a, b)))
        self.starts.append(self.now)
        await self.step(data[0])
        inside = len(self._expected) - bool(self._received)
        if inside > self.core.in_flight:
            raise self.fail(f"{inside} blocks are in flight, but the catalogue says {self.core.in_flight}")
        for word in data[1:words]:
            self._stray()
            await self.step(word)
        self.slot = slot

    async def drain(self) -> None:
        """Wait until every block has come out."""
        for _ in range(PATIENCE * self.core.in_flight):
            if not self._expected:
                return
            await self.step()
        raise self.fail("a block never came out")

    async def run(self, blocks: Sequence[Pair]) -> None:
        """Blocks back to back, then wait for them."""
        for pair in blocks:
            await self.send(pair)
        await self.drain()
