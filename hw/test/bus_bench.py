"""cocotb tests of slicecrypt_axil. test_shell.py runs them."""

import cocotb
from axi_bench import StreamBench, configuration, stalls
from cocotbext.axi import AxiLiteBus, AxiLiteMaster, AxiResp

from slicecrypt.bench import pattern
from slicecrypt.device.identity import IDENTITY_WORDS, Identity
from slicecrypt.device.registers import ERRORS, REGISTERS

test = cocotb.test(timeout_time=2, timeout_unit="ms")


class Bench(StreamBench):
    def __init__(self, dut):
        super().__init__(dut)
        self.bus = AxiLiteMaster(AxiLiteBus.from_prefix(dut, "s_axil"), dut.aclk, dut.aresetn, False)
        write, read = self.bus.write_if, self.bus.read_if
        write.log.setLevel("ERROR")
        read.log.setLevel("ERROR")
        # AW and W stall apart, so they come in either order.
        for channel in (write.aw_channel, write.w_channel, write.b_channel, read.ar_channel, read.r_channel):
            channel.set_pause_generator(stalls(self.rng, 0.15))

    def has(self, parameter):
        return bool(int(getattr(self.dut, parameter).value))

    async def try_write(self, name, data=None, offset=0, **fields):
        data = REGISTERS[name].pack(**fields).to_bytes(4, "little") if data is None else data
        return (await self.bus.write(REGISTERS[name].offset + offset, data)).resp

    async def write(self, name, data=None, **fields):
        assert await self.try_write(name, data, **fields) == AxiResp.OKAY, name

    async def read(self, name):
        answer = await self.bus.read(REGISTERS[name].offset, 4 * REGISTERS[name].words)
        assert answer.resp == AxiResp.OKAY, name
        return answer.data

    async def fields(self, name="STATUS"):
        return REGISTERS[name].unpack(int.from_bytes(await self.read(name), "little"))

    async def idle(self):
        while not (await self.fields())["idle"]:
            pass

    async def load(self, settings, iv, *, stream=False):
        await self.idle()
        await self.write("PATH", stream=stream)
        await self.write("KEY", settings.key)
        await self.write("CONFIG", bytes([configuration(settings)]))
        if iv:
            await self.write("IV", iv)

    async def put(self, data):
        for n in range(0, len(data), 4):
            await self.write("DATA_IN", data[n : n + 4])

    async def get(self, size):
        return b"".join([await self.read("DATA_OUT") for _ in range(size // 4)])

    async def refused(self, response, name):
        """The access got SLVERR, and STATUS and irq say why until they are cleared."""
        assert getattr(response, "resp", response) == AxiResp.SLVERR, name
        assert not any(getattr(response, "data", b""))
        assert (await self.fields())["error"] == ERRORS[name].value
        assert not self.dut.irq.value
        await self.write("IRQ_ENABLE", failed=1)
        await self.cycles(2)
        assert self.dut.irq.value
        await self.write("COMMAND", clear=1)
        await self.cycles(2)
        assert not self.dut.irq.value
        await self.write("IRQ_ENABLE")

    async def try_read(self, name):
        return await self.bus.read(REGISTERS[name].offset, 4)


@test
async def the_identity_is_the_catalogue_entry(dut):
    bench = await Bench(dut).start()
    it, core = Identity.parse((await bench.bus.read(0, 4 * IDENTITY_WORDS)).data), bench.core
    assert (it.core, it.key_bits, it.decrypt) == (core.name, core.key_bits, core.decrypt)
    assert (it.core_width, it.in_flight, it.benchmark) == (core.width, core.in_flight, bench.has("BENCHMARK"))
    assert await bench.read("MAGIC") == b"SLCR"


@test
async def data_by_register_matches_pycryptodome(dut):
    bench = await Bench(dut).start()
    if not bench.has("DATA_REGISTERS"):
        return await bench.refused(await bench.try_write("PATH", stream=0), "unsupported")
    for settings, iv in bench.every_case():
        await bench.load(settings, iv)
        data = bench.rng.randbytes(96)
        await bench.put(data[:64])
        first = await bench.get(32)
        writing = cocotb.start_soon(bench.put(data[64:]))  # reads and writes at once
        first += await bench.get(32)
        await writing
        expected = settings.reference(iv, data)
        assert first + await bench.get(32) == expected
        await bench.idle()
        assert not iv or await bench.read("IV") == settings.chain_after(iv, data, expected)
    assert (await bench.fields())["error"] == 0


@test
async def data_by_stream_matches_pycryptodome(dut):
    bench = await Bench(dut).start()
    if not bench.has("STREAM"):
        return await bench.refused(await bench.try_write("PATH", stream=1), "unsupported")
    bench.stall(0.3, 0.3)
    for settings, iv in bench.every_case():
        for size in (1, 4, 21, 47) if settings.mode == "ctr" else (64,):
            await bench.load(settings, iv, stream=True)
            data = bench.rng.randbytes(size)
            bench.send(data)
            polling = cocotb.start_soon(bench.write("IRQ_ENABLE"))  # a write holds the stream off
            assert await bench.receive() == settings.reference(iv, data)
            await polling
    if bench.has("DATA_REGISTERS"):
        await bench.refused(await bench.try_write("DATA_IN"), "path")


@test
async def every_refusal_gets_slverr_and_its_code(dut):
    bench = await Bench(dut).start()
    await bench.refused(await bench.try_write("MAGIC"), "address")
    await bench.refused(await bench.try_write("CONFIG", offset=0x100), "address")
    await bench.refused(await bench.bus.read(0x100, 4), "address")
    await bench.refused(await bench.try_write("CONFIG", mode=5), "unsupported")
    await bench.refused(await bench.try_write("KEY", bytes(4), offset=8), "order")
    await bench.refused(await bench.try_write("KEY", bytes(3)), "strobe")
    if not bench.has("DATA_REGISTERS"):
        return
    await bench.refused(await bench.try_write("DATA_IN"), "not_ready")
    settings, iv = bench.settings("cbc")
    await bench.load(settings, iv)
    data = bench.rng.randbytes(64)
    await bench.put(data[:4])
    await bench.refused(await bench.try_read("DATA_OUT"), "empty")
    await bench.refused(await bench.try_write("KEY"), "busy")
    await bench.refused(await bench.try_write("PATH"), "busy")
    await bench.refused(await bench.try_read("IV"), "busy")
    await bench.put(data[4:])
    await bench.refused(await bench.try_write("DATA_IN"), "full")
    assert await bench.get(64) == settings.reference(iv, data), "a refusal changed something"
    await bench.refused(await bench.try_read("DATA_OUT"), "empty")


@test
async def a_byte_without_its_strobe_is_not_written(dut):
    bench = await Bench(dut).start()
    await bench.write("IRQ_ENABLE", b"\x03")
    assert await bench.try_write("IRQ_ENABLE", bytes(3), offset=1) == AxiResp.OKAY
    assert await bench.read("IRQ_ENABLE") == b"\x03\0\0\0"


@test
async def no_register_gives_the_key_away(dut):
    bench = await Bench(dut).start()
    dumps = []
    for _ in range(2):
        settings, _ = bench.settings("ctr")
        settings = type(settings)(settings.key[:16], "ctr", False)
        await bench.load(settings, bytes(16), stream=not bench.has("DATA_REGISTERS"))
        await bench.write("COMMAND", clear=1)
        if bench.has("BENCHMARK"):
            await bench.write("TIMER_SOURCE", source=1)
        while not (await bench.fields())["ready"]:
            pass
        dumps.append([(await bench.bus.read(offset, 4))[1:] for offset in range(0, 0x110, 4)])
    assert dumps[0] == dumps[1]
    await bench.refused(await bench.try_read("KEY"), "address")


@test
async def abort_clears_half_a_block(dut):
    bench = await Bench(dut).start()
    if not bench.has("DATA_REGISTERS"):
        return
    settings, iv = bench.settings("ecb")
    await bench.load(settings, iv)
    await bench.put(bytes(24))
    await bench.get(4)
    await bench.write("COMMAND", abort=1)
    assert (await bench.fields())["idle"]
    await bench.write("IRQ_ENABLE", output=1)
    assert not dut.irq.value
    data = bench.rng.randbytes(16)
    await bench.put(data)
    await bench.until(dut.irq)
    assert await bench.get(16) == settings.reference(iv, data)


@test
async def abort_at_any_moment_lets_out_only_true_output_and_spoils_nothing_after(dut):
    bench = await Bench(dut).start()
    if not bench.has("STREAM"):
        return
    settings, iv = bench.settings("ctr")
    for delay in range(8):
        await bench.load(settings, iv, stream=True)
        if bench.has("BENCHMARK"):
            await bench.write("BENCH_BLOCKS", count=999)
            await bench.cycles(60 + delay)
            await bench.write("COMMAND", abort=1)
            await bench.write("IV", iv)
        bench.sink.pause = True
        bench.send(bytes(48))
        await bench.until(dut.m_axis_tvalid)
        await bench.source.wait()
        aborting = cocotb.start_soon(bench.write("COMMAND", abort=1))
        await bench.cycles(delay + 1)
        bench.sink.pause = False
        await aborting
        await bench.write("IV", iv)
        expected, got = settings.reference(iv, bytes(48)), b""
        bench.send(bytes(48))
        await bench.source.wait()
        await bench.idle()
        while not bench.sink.empty():
            got += await bench.receive()
        assert got == expected[: len(got) - 48] + expected


@test
async def the_benchmark_signs_its_output(dut):
    bench = await Bench(dut).start()
    if not bench.has("BENCHMARK"):
        return await bench.refused(await bench.try_write("BENCH_BLOCKS"), "address")
    width = (await bench.fields("SHAPE"))["bench_width"]
    for blocks in (1, 2, 9):
        settings, iv = bench.settings("cbc")
        await bench.load(settings, iv, stream=bench.has("STREAM"))
        await bench.write("BENCH_BLOCKS", count=blocks - 1)
        await bench.idle()
        expected = pattern.signature(settings.reference(iv, pattern.generated(blocks, width)), width)
        assert int.from_bytes(await bench.read("SIGNATURE"), "little") == expected
    assert bench.sink.empty()
