"""cocotb tests of slicecrypt_axil. test_shell.py runs them."""

import cocotb
from axi_bench import PERIOD_NS, StreamBench, configuration, stalls
from cocotb.utils import get_sim_time
from cocotbext.axi import AxiLiteBus, AxiLiteMaster, AxiResp
from packet_bench import padded, reference

from slicecrypt.bench import pattern
from slicecrypt.check.state import values
from slicecrypt.device.identity import IDENTITY_WORDS, Identity
from slicecrypt.device.registers import ERRORS, PACKET_MODES, REGISTERS, RESULTS

test = cocotb.test(timeout_time=4, timeout_unit="ms")


def built_with(parameter, value=1):
    """A test that only some builds have."""
    present = int(getattr(cocotb.top, parameter).value) & value
    return test if present else lambda body: None


class Bench(StreamBench):
    def __init__(self, dut, chance=0.15):
        super().__init__(dut)
        self.bus = AxiLiteMaster(AxiLiteBus.from_prefix(dut, "s_axil"), dut.aclk, dut.aresetn, False)
        write, read = self.bus.write_if, self.bus.read_if
        write.log.setLevel("ERROR")
        read.log.setLevel("ERROR")
        # AW and W stall apart, so they come in either order.
        for channel in (write.aw_channel, write.w_channel, write.b_channel, read.ar_channel, read.r_channel):
            channel.set_pause_generator(stalls(self.rng, chance))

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


@built_with("DATA_REGISTERS")
async def data_by_register_matches_pycryptodome(dut):
    bench = await Bench(dut).start()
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


@built_with("STREAM")
async def data_by_stream_matches_pycryptodome(dut):
    bench = await Bench(dut).start()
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
    await bench.refused(await bench.try_write("CONFIG", offset=0x200), "address")
    await bench.refused(await bench.bus.read(0x100, 4), "address")
    await bench.refused(await bench.try_write("CONFIG", mode=7), "unsupported")
    await bench.refused(await bench.try_write("KEY", bytes(4), offset=8), "order")
    await bench.refused(await bench.try_write("KEY", bytes(3)), "strobe")
    for stream, parameter in enumerate(("DATA_REGISTERS", "STREAM")):
        if not bench.has(parameter):
            await bench.refused(await bench.try_write("PATH", stream=stream), "unsupported")
    if not bench.has("BENCHMARK"):
        await bench.refused(await bench.try_write("BENCH_BLOCKS"), "address")


@built_with("DATA_REGISTERS")
async def every_refusal_of_the_data_registers_gets_its_code_and_changes_nothing(dut):
    bench = await Bench(dut).start()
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


@built_with("DATA_REGISTERS")
async def after_a_reset_no_register_shows_what_came_from_a_key(dut):
    bench = await Bench(dut).start()
    await bench.load(*bench.settings("cbc"))
    await bench.put(bytes(16))
    ciphertext = await bench.get(16)
    await bench.idle()
    assert await bench.read("IV") == ciphertext
    dut.aresetn.value = 0
    await bench.cycles(1)
    dut.aresetn.value = 1
    await bench.cycles(1)
    assert await bench.read("IV") == bytes(16)


@built_with("DATA_REGISTERS")
async def abort_clears_half_a_block(dut):
    bench = await Bench(dut).start()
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


@built_with("DATA_REGISTERS")
async def abort_while_the_core_answers_spoils_nothing_after(dut):
    bench = await Bench(dut, chance=0).start()
    settings, iv = bench.settings("ecb")
    await bench.load(settings, iv)
    for delay in range(0, 90, 2):
        await bench.put(bytes(16))
        await bench.cycles(delay + 1)
        await bench.write("COMMAND", abort=1)
        data = bench.rng.randbytes(16)
        await bench.put(data)
        assert await bench.get(16) == settings.reference(iv, data), delay


@built_with("STREAM")
async def abort_at_any_moment_lets_out_only_true_output_and_spoils_nothing_after(dut):
    bench = await Bench(dut).start()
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


@built_with("BENCHMARK")
async def the_benchmark_signs_its_output(dut):
    bench = await Bench(dut).start()
    width = (await bench.fields("SHAPE"))["bench_width"]
    for blocks in (1, 2, 9):
        settings, iv = bench.settings("cbc")
        await bench.load(settings, iv, stream=bench.has("STREAM"))
        await bench.write("BENCH_BLOCKS", count=blocks - 1)
        await bench.idle()
        expected = pattern.signature(settings.reference(iv, pattern.generated(blocks, width)), width)
        assert int.from_bytes(await bench.read("SIGNATURE"), "little") == expected
    assert bench.sink.empty()


@built_with("STREAM")
async def null_bytes_follow_one_rule_whatever_the_widths(dut):
    bench = await Bench(dut).start()
    settings, iv = bench.settings("ctr")
    lanes, data = bench.source.byte_lanes, bench.rng.randbytes(48)
    for whole in range(3):
        size = whole * lanes
        # An empty last beat may follow whole beats,
        await bench.load(settings, iv, stream=True)
        got = await bench.through(data[: size + lanes], [1] * size + [0] * lanes)
        assert got == settings.reference(iv, data[:size]) and not (await bench.fields())["error"]
        # but not a beat with a null byte: that one's block is refused.
        await bench.load(settings, iv, stream=True)
        keep = [1] * (size + 2) + [0] * (2 * lanes - 2)
        served = size // 16 * 16
        got = await bench.through(data[:size] + bytes(2 * lanes), keep)
        assert got == settings.reference(iv, data[:served]) + bytes(size + 2 - served)
        await bench.idle()
        assert (await bench.fields())["error"] == ERRORS["null_byte"].value
        await bench.write("COMMAND", clear=1)


@built_with("DATA_REGISTERS")
async def a_write_in_any_cycle_round_the_end_of_a_wipe_is_refused_or_counts(dut):
    bench = await Bench(dut, chance=0).start()
    settings, iv = bench.settings("ctr")
    await bench.write("COMMAND", wipe=1)
    began = get_sim_time("ns")
    await bench.until(dut.wiping, 0)
    length, seen = int(get_sim_time("ns") - began) // PERIOD_NS, set()
    for early in range(2, 11):
        await bench.write("COMMAND", wipe=1)
        await bench.cycles(length - early)
        name, value = ("IV", iv) if early % 2 else ("KEY", settings.key)
        taken = await bench.try_write(name, value[:4]) == AxiResp.OKAY
        seen.add(taken)
        if taken:
            await bench.write(name, value[4:], offset=4)
            await bench.write(*(("KEY", settings.key) if name == "IV" else ("IV", iv)))
            await bench.write("CONFIG", bytes([configuration(settings)]))
            await bench.put(bytes(16))
            assert await bench.get(16) == settings.reference(iv, bytes(16))
        else:
            assert (await bench.fields())["error"] == ERRORS["busy"].value
            await bench.write("COMMAND", clear=1)
        await bench.idle()
        await bench.write("COMMAND", wipe=1)
        await bench.cycles(length - early)
        await bench.write("COMMAND", clear=1)  # which is taken at any time
        await bench.idle()
    assert seen == {False, True}
    assert await bench.read("IV") == bytes(16)


@built_with("LEAN")  # the packet engine's wipe is tested under Verilator, which is quicker at that size
async def the_lean_path_holds_no_trace_of_a_secret_after_a_wipe(dut):
    bench = await Bench(dut, chance=0).start()
    states = []
    for _ in range(2):
        settings, iv = bench.settings("cbc", decrypt=bench.core.decrypt)
        settings = type(settings)(bench.rng.randbytes(bench.core.key_bits[-1] // 8), "cbc", settings.decrypt)
        await bench.load(settings, iv)
        await bench.put(bench.rng.randbytes(64))
        await bench.get(52)
        before = dict(values(dut.lean.engine))
        await bench.write("COMMAND", wipe=1)
        await bench.try_write("KEY", bench.rng.randbytes(4))  # refused, and it must not land anywhere
        await bench.write("COMMAND", clear=1)
        await bench.idle()
        await bench.cycles(40)
        states.append((before, dict(values(dut.lean.engine))))
    differing = [
        [name for name in one if one[name] != other[name]] for one, other in zip(*states, strict=True)
    ]
    assert len(differing[0]) > 40 and differing[1] == []


async def packet(bench, iv, blocks, stream=False, **fields):
    """One GCM or XTS packet. Gives its output and its result."""
    if iv:
        await bench.write("IV", iv.ljust(16, b"?"))
    await bench.write("PACKET", **fields)
    await bench.write("SEND")
    if stream:
        output = await bench.through(blocks)
    else:
        await bench.put(blocks)
        output = await bench.get(len(blocks))
    await bench.idle()
    return output, (await bench.fields("RESULT"))["code"]


@built_with("MODES", 1 << PACKET_MODES["gcm"])
async def gcm_works_by_register_and_by_stream_and_never_reuses_an_iv(dut):
    bench = await Bench(dut).start()
    key, nonce, aad, text = (bench.rng.randbytes(n) for n in (16, 12, 5, 20))
    cipher, tag = reference("gcm", key, nonce, text, aad)
    shape = {"text_bytes": 20, "tag_bytes": 16}
    await bench.write("KEY", key)
    await bench.write("HEADER", aad_bytes=5, nonce_bytes=12)
    for stream in (False, True):
        await bench.write("PATH", stream=stream)
        await bench.write("CONFIG", mode=PACKET_MODES["gcm"])
        got = await packet(bench, nonce, padded(aad) + padded(text) + bytes(16), stream, **shape)
        assert got == (padded(aad) + padded(cipher) + tag, 0)
        await bench.refused(await bench.try_write("SEND"), "not_ready")
        await bench.write("CONFIG", mode=PACKET_MODES["gcm"], decrypt=1)
        got = await packet(bench, nonce, padded(aad) + padded(cipher) + tag, stream, **shape)
        assert got == (padded(aad) + padded(text) + bytes(16), 0)
        _, result = await packet(bench, nonce, padded(aad) + padded(cipher) + bytes(16), stream, **shape)
        assert result == RESULTS["bad_tag"].value
        assert (await bench.fields())["error"] == ERRORS["packet"].value
        assert await bench.read("HASH") == bytes(16), "the right tag can be read"
        await bench.write("COMMAND", clear=1)


@built_with("MODES", 1 << PACKET_MODES["xts"])
async def xts_steals_ciphertext_and_refuses_equal_keys(dut):
    bench = await Bench(dut).start()
    key, tweak, text = (bench.rng.randbytes(n) for n in (32, 16, 40))
    await bench.write("KEY", key[:16])
    await bench.write("CONFIG", mode=PACKET_MODES["xts"])
    await bench.refused(await bench.try_write("SEND"), "not_ready")
    await bench.write("TWEAK_KEY", key[16:])
    got = await packet(bench, tweak, padded(text), text_bytes=40)
    assert got == (padded(reference("xts", key, tweak, text)[0]), 0)
    await bench.write("TWEAK_KEY", key[:16])
    assert await packet(bench, tweak, padded(text), text_bytes=40) == (bytes(48), RESULTS["equal_keys"].value)
