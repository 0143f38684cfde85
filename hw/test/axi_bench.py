"""What the cocotb benches of the engine and the peripheral share."""

import itertools
import os
import random
from pathlib import Path

from cocotb.clock import Clock
from cocotb.triggers import ClockCycles, ReadOnly, RisingEdge
from cocotbext.axi import AxiStreamBus, AxiStreamFrame, AxiStreamSink, AxiStreamSource

from slicecrypt.device.modes import Settings
from slicecrypt.device.registers import MODES, REGISTERS, key_size_code
from slicecrypt.rtl import catalogue

MODELS = Path(__file__).with_name("model_cores.toml")
PERIOD_NS = 10


def stalls(rng, chance):
    """A pause pattern with long runs as well as single cycles."""
    while True:
        yield from itertools.repeat(rng.random() < chance, rng.choice((1, 1, 1, 2, 3, 7, 40)))


def configuration(settings):
    size = key_size_code(settings.key_bits)
    return REGISTERS["CONFIG"].pack(mode=MODES[settings.mode], decrypt=settings.decrypt, key_size=size)


class StreamBench:
    def __init__(self, dut):
        self.dut = dut
        self.core = catalogue.find(os.environ["CORE"], [MODELS])
        self.rng = random.Random(int(os.environ["SEED"]))
        dut._log.info(f"seed {os.environ['SEED']}")
        clocking = {"clock": dut.aclk, "reset": dut.aresetn, "reset_active_level": False}
        self.source = AxiStreamSource(AxiStreamBus.from_prefix(dut, "s_axis"), **clocking)
        self.sink = AxiStreamSink(AxiStreamBus.from_prefix(dut, "m_axis"), **clocking)
        self.source.log.setLevel("ERROR")
        self.sink.log.setLevel("ERROR")

    async def start(self):
        self.dut.aresetn.value = 0
        Clock(self.dut.aclk, PERIOD_NS, "ns", impl="gpi").start(start_high=False)
        await self.cycles(4)
        self.dut.aresetn.value = 1
        await self.cycles(1)
        return self

    async def cycles(self, count):
        await ClockCycles(self.dut.aclk, count)

    async def until(self, signal, value=1):
        while True:
            await ReadOnly()
            reached = int(signal.value) == value  # an unknown value raises
            await RisingEdge(self.dut.aclk)
            if reached:
                return

    def stall(self, source, sink):
        for end, chance in ((self.source, source), (self.sink, sink)):
            end.set_pause_generator(stalls(self.rng, chance) if chance else None)
            end.pause = False

    def settings(self, mode, decrypt=False):
        """A random key of a size that the core has, and an IV."""
        key = self.rng.randbytes(self.rng.choice(self.core.key_bits) // 8)
        return Settings(key, mode, decrypt), b"" if mode == "ecb" else self.rng.randbytes(16)

    def every_case(self):
        for mode, decrypt in itertools.product(MODES, (False, True)):
            if self.core.decrypt or not decrypt or mode == "ctr":
                yield self.settings(mode, decrypt)

    def send(self, data, keep=None):
        self.source.send_nowait(AxiStreamFrame(data, tkeep=keep))

    async def receive(self):
        """The next packet's true bytes. Its null bytes must be zero, or they would give keystream away."""
        frame = await self.sink.recv(compact=False)
        assert not any(byte for byte, kept in zip(frame.tdata, frame.tkeep, strict=True) if not kept)
        return bytes(itertools.compress(frame.tdata, frame.tkeep))

    async def through(self, data, keep=None):
        self.send(data, keep)
        return await self.receive()
