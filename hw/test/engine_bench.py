"""cocotb tests of slicecrypt_axis. test_shell.py runs them."""

import os
import struct

import cocotb
from axi_bench import PERIOD_NS, StreamBench, configuration
from cocotb.triggers import ReadOnly, RisingEdge
from cocotb.utils import get_time_from_sim_steps

from slicecrypt.device.modes import Settings
from slicecrypt.device.registers import ERRORS, REGISTERS

test = cocotb.test(timeout_time=2, timeout_unit="ms")
KEY, IV, CONFIG, COMMAND = (REGISTERS[name].offset // 4 % 16 for name in ("KEY", "IV", "CONFIG", "COMMAND"))


def words(address, data):
    return [(address + n, word) for n, (word,) in enumerate(struct.iter_unpack("<I", data))]


class Bench(StreamBench):
    async def start(self):
        self.dut.set_valid.value = 0
        self.dut.chain_address.value = 0
        return await super().start()

    async def write(self, *writes):
        """One write in each cycle. Gives whether each was refused."""
        refused, waiting = [], list(writes)
        while len(refused) < len(writes):
            self.dut.set_valid.value = bool(waiting)
            if waiting:
                self.dut.set_address.value, self.dut.set_data.value = waiting.pop(0)
            await ReadOnly()
            if self.dut.set_done.value:
                refused.append(bool(self.dut.set_refused.value))
            await RisingEdge(self.dut.aclk)
        return refused

    async def command(self, **fields):
        assert await self.write((COMMAND, REGISTERS["COMMAND"].pack(**fields))) == [False]

    async def idle(self):
        await self.until(self.dut.busy, 0)

    async def load(self, settings, iv):
        await self.idle()
        writes = (*words(IV, iv), *words(KEY, settings.key), (CONFIG, configuration(settings)))
        assert not any(await self.write(*writes))

    async def chain(self):
        await self.idle()
        value = b""
        for address in range(4):
            self.dut.chain_address.value = address
            await self.cycles(3)
            value += int(self.dut.chain_word.value).to_bytes(4, "little")
        return value

    async def expect_error(self, name):
        await self.cycles(2)
        assert int(self.dut.error.value) == ERRORS[name].value
        await self.command(clear=1)
        assert int(self.dut.error.value) == 0

    async def expect_no_flow(self):
        self.send(bytes(16))
        await self.cycles(150)
        assert self.sink.empty() and not self.dut.busy.value and not self.source.idle()


@test
async def every_mode_matches_pycryptodome_under_stalls(dut):
    bench = await Bench(dut).start()
    for settings, chain in bench.every_case():
        await bench.load(settings, chain)
        for source, sink in ((0, 0), (0.5, 0.1), (0.1, 0.7)):
            bench.stall(source, sink)
            unit = 1 if settings.mode == "ctr" else 16
            packets = [bench.rng.randbytes(unit * bench.rng.randint(1, 80 // unit)) for _ in range(3)]
            for packet in packets:
                bench.send(packet)
            for packet in packets:
                expected = settings.reference(chain, packet)
                assert await bench.receive() == expected, settings
                chain = settings.chain_after(chain, packet + bytes(-len(packet) % 16), expected)
        assert settings.mode == "ecb" or await bench.chain() == chain
    assert int(dut.error.value) == 0


@test
async def a_blocked_sink_loses_nothing(dut):
    bench = await Bench(dut).start()
    settings, iv = bench.settings("ctr")
    await bench.load(settings, iv)
    bench.sink.pause = True
    data = bench.rng.randbytes(16 * 100)
    bench.send(data)
    await bench.cycles(600)
    assert not bench.source.idle()
    bench.sink.pause = False
    assert await bench.receive() == settings.reference(iv, data)


@test
async def the_counter_carries_at_every_nibble_even_just_after_a_new_iv(dut):
    bench = await Bench(dut).start()
    settings, iv = bench.settings("ctr")
    await bench.load(settings, iv)
    await bench.until(dut.ready)
    for bits in range(4, 129, 4):
        iv = (~(1 << bits) % (1 << 128)).to_bytes(16)  # the carry must reach the one zero, and stop there
        await bench.idle()
        # The last word stops the engine at once, so the packet can wait at the input.
        writing = cocotb.start_soon(bench.write(*words(IV, iv)))
        await bench.cycles(2)
        assert await bench.through(bytes(32)) == settings.reference(iv, bytes(32)), bits
        assert not any(await writing) and dut.ready.value, "a new IV needs no key setup"


@test
async def cbc_encryption_is_right_whenever_the_next_block_comes(dut):
    bench = await Bench(dut).start()
    settings, chain = bench.settings("cbc")
    await bench.load(settings, chain)
    data = bench.rng.randbytes(16 * 60)
    for gap in range(30):
        bench.send(data[32 * gap :][:16])
        await bench.source.wait()
        await bench.cycles(gap + 1)
        bench.send(data[32 * gap + 16 :][:16])
        await bench.source.wait()
        await bench.cycles(1)
        await bench.idle()
    assert b"".join([await bench.receive() for _ in range(60)]) == settings.reference(chain, data)


@test
async def a_partial_block_ends_its_packet_as_zeros_and_spoils_nothing_else(dut):
    bench = await Bench(dut).start()
    for settings, iv in bench.every_case():
        if settings.mode == "ctr":
            continue
        await bench.load(settings, iv)
        for whole, extra in ((0, 1), (32, 8), (16, 15)):
            first, second = bench.rng.randbytes(whole + extra), bench.rng.randbytes(32)
            bench.send(first)
            bench.send(second)
            expected = settings.reference(iv, first[:whole] + second)
            assert await bench.receive() == expected[:whole] + bytes(extra)
            assert await bench.receive() == expected[whole:]
            iv = settings.chain_after(iv, second, expected)
            await bench.expect_error("partial_block")


@test
async def a_null_byte_inside_a_packet_is_refused_and_an_empty_last_beat_is_not(dut):
    bench = await Bench(dut).start()
    settings, iv = bench.settings("ctr")
    await bench.load(settings, iv)
    data, lanes = bench.rng.randbytes(16), bench.source.byte_lanes
    for hole in range(lanes - 1):
        keep = [int(n != hole) for n in range(lanes)]
        assert await bench.through(data[:lanes], keep) == bytes(lanes - 1)
        await bench.expect_error("null_byte")
    assert await bench.through(data + bytes(lanes), [1] * 16 + [0] * lanes) == settings.reference(iv, data)
    assert await bench.chain() == settings.chain_after(iv, data, data)
    assert int(dut.error.value) == 0


@test
async def nothing_flows_until_all_settings_are_loaded(dut):
    bench = await Bench(dut).start()
    settings, iv = bench.settings("cbc")
    *most, last = (CONFIG, configuration(settings)), *words(IV, iv), *words(KEY, settings.key)
    await bench.write(*most)
    await bench.expect_no_flow()
    await bench.write(last)
    assert await bench.receive() == settings.reference(iv, bytes(16))

    await bench.idle()
    await bench.write(*words(IV, iv)[:3])
    await bench.expect_no_flow()
    await bench.write(words(IV, iv)[3])
    assert await bench.receive() == settings.reference(iv, bytes(16))


@test
async def what_the_core_lacks_is_refused_and_stops_the_data(dut):
    bench = await Bench(dut).start()
    settings, iv = bench.settings("ecb")
    good, pack = configuration(settings), REGISTERS["CONFIG"].pack
    lacking = [pack(mode=3), pack(key_size=3), good | 0x40]
    lacking += [pack(decrypt=1)] * (not bench.core.decrypt) + [pack(key_size=2)] * (
        len(bench.core.key_bits) == 1
    )
    for bad in lacking:
        await bench.load(settings, iv)
        assert await bench.write((CONFIG, bad)) == [True]
        await bench.expect_error("unsupported")
        assert not dut.configured.value
    await bench.load(settings, iv)
    assert await bench.write(*words(KEY, settings.key)[::2][:2]) == [False, True]
    await bench.expect_error("order")
    assert await bench.write((15, 0)) == [True]
    await bench.expect_error("address")
    await bench.expect_no_flow()


@test
async def a_setting_that_races_a_packet_is_either_refused_or_used_for_all_of_it(dut):
    bench = await Bench(dut).start()
    settings, _ = bench.settings("ecb")
    other, data, seen = Settings(settings.key, "ctr", False), bench.rng.randbytes(48), set()
    for lead in range(-3, 5):
        await bench.load(settings, bytes(16))
        await bench.until(dut.s_axis_tready)
        if lead >= 0:
            bench.send(data)
            await bench.cycles(lead + 1)
        writing = cocotb.start_soon(bench.write((CONFIG, configuration(other))))
        if lead < 0:
            await bench.cycles(-lead - 1)
            bench.send(data)
        [refused] = await writing
        seen.add(refused)
        assert await bench.receive() == (settings if refused else other).reference(bytes(16), data)
        if refused:
            await bench.expect_error("busy")
    assert seen == {False, True}


@test
async def abort_drops_the_data_and_keeps_the_key(dut):
    bench = await Bench(dut).start()
    settings, iv = bench.settings("cbc")
    await bench.load(settings, iv)
    for delay in (1, 9, 60):
        bench.sink.pause = True
        bench.send(bytes(48))
        await bench.source.wait()
        await bench.cycles(delay)
        await bench.command(abort=1)
        assert not dut.busy.value and not dut.m_axis_tvalid.value
        bench.sink.pause = False
        await bench.expect_no_flow()
        assert not any(await bench.write(*words(IV, iv)))
        assert await bench.receive() == settings.reference(iv, bytes(16))


@test
async def after_a_wipe_nothing_comes_out_and_nothing_goes_in(dut):
    bench = await Bench(dut).start()
    settings, iv = bench.settings("ctr")
    await bench.load(settings, iv)
    bench.sink.pause = True
    bench.send(bytes(40))
    await bench.source.wait()
    await bench.command(wipe=1)
    bench.sink.pause = False
    assert dut.wiping.value and await bench.write(words(KEY, settings.key)[0]) == [True]
    await bench.command(abort=1, clear=1)  # which a wipe ignores
    assert dut.wiping.value
    assert await bench.chain() == bytes(16)
    await bench.write((CONFIG, configuration(settings)), *words(IV, iv))
    await bench.expect_no_flow()
    await bench.write(*words(KEY, settings.key))
    assert await bench.receive() == settings.reference(iv, bytes(16))


@test
async def a_write_in_any_cycle_round_a_wipe_is_refused_or_counts(dut):
    bench = await Bench(dut).start()
    settings, iv = bench.settings("ctr")
    wipe = (COMMAND, REGISTERS["COMMAND"].pack(wipe=1))
    assert await bench.write(wipe, words(KEY, settings.key)[0]) == [False, True]
    await bench.idle()
    await bench.command(wipe=1, clear=1)
    length, seen = 0, set()
    while dut.busy.value:
        length += 1
        await bench.cycles(1)
    for early in range(5):
        writes = [*words(KEY, settings.key), *words(IV, iv), (CONFIG, configuration(settings))]
        await bench.command(wipe=1, clear=1)
        await bench.cycles(length - early)
        refused = await bench.write(*writes)
        seen.add(refused[0])
        if not refused[0]:
            assert not any(refused) and await bench.through(bytes(16)) == settings.reference(iv, bytes(16))
        await bench.idle()
    assert seen == {False, True}


@(test if os.environ["CORE"].startswith("model") else lambda body: None)  # the benchmark covers real cores
async def the_core_is_kept_full(dut):
    bench = await Bench(dut).start()
    built = bench.core.parameters
    beats = 16 // bench.source.byte_lanes
    for settings, iv in bench.every_case():
        await bench.load(settings, iv)
        await bench.until(dut.ready)
        times = []
        for blocks in (20, 120):
            bench.send(bytes(16 * blocks))
            frame = await bench.sink.recv()
            times.append(get_time_from_sim_steps(frame.sim_time_end - frame.sim_time_start, "ns"))
        slowest = 1
        if settings.mode == "cbc" and not settings.decrypt:
            quick = bench.core.width == 128 and built["LATENCY"] >= 5
            slowest = built["LATENCY"] + (1 if quick else 5 + (bench.core.width == 128))
        slowest = max(beats, slowest + -slowest % built["SPACING"])  # the model has time slots
        assert (times[1] - times[0]) / PERIOD_NS <= 100 * slowest, settings
