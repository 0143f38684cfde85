"""slicecrypt_axil_two_clocks under cocotb: registers and the interrupt on one clock, streams on another."""

import cocotb
from cocotb.clock import Clock
from cocotb.triggers import ClockCycles
from cocotbext.axi import AxiLiteBus, AxiLiteMaster, AxiResp, AxiStreamBus, AxiStreamSink, AxiStreamSource
from Crypto.Cipher import AES

from slicecrypt.device.registers import REGISTERS

KEY, TEXT = bytes(range(16)), bytes(range(100, 148))


@cocotb.test(timeout_time=200, timeout_unit="us")
@cocotb.parametrize((("bus_ps", "engine_ps"), [(10_000, 3_142), (2_718, 9_000)]))
async def a_stream_is_set_up_from_the_other_clock(dut, bus_ps, engine_ps):
    Clock(dut.s_axil_aclk, bus_ps, "ps").start()
    Clock(dut.aclk, engine_ps, "ps").start()
    dut.s_axil_aresetn.value = dut.aresetn.value = 0
    await ClockCycles(dut.aclk, 10)
    bus = AxiLiteMaster(AxiLiteBus.from_prefix(dut, "s_axil"), dut.s_axil_aclk, dut.s_axil_aresetn, False)
    source = AxiStreamSource(AxiStreamBus.from_prefix(dut, "s_axis"), dut.aclk, dut.aresetn, False)
    sink = AxiStreamSink(AxiStreamBus.from_prefix(dut, "m_axis"), dut.aclk, dut.aresetn, False)
    await ClockCycles(dut.s_axil_aclk, 2)
    dut.s_axil_aresetn.value = 1
    await ClockCycles(dut.s_axil_aclk, 2)
    assert (await bus.read(REGISTERS["STATUS"].offset, 4)).resp == AxiResp.SLVERR
    await ClockCycles(dut.aclk, 1)
    dut.aresetn.value = 1

    async def write(name, data=None, **fields):
        data = data or REGISTERS[name].pack(**fields).to_bytes(4, "little")
        assert (await bus.write(REGISTERS[name].offset, data)).resp == AxiResp.OKAY

    assert dut.irq.value == 0
    await write("IRQ_ENABLE", idle=1)
    while dut.irq.value == 0:
        await ClockCycles(dut.s_axil_aclk, 1)
    await write("PATH", stream=1)
    await write("KEY", KEY)
    await write("CONFIG", mode=0)
    await source.send(TEXT)
    assert bytes((await sink.recv()).tdata) == AES.new(KEY, AES.MODE_ECB).encrypt(TEXT)
    await write("IRQ_ENABLE", idle=0)
    await ClockCycles(dut.aclk, 3)
    await ClockCycles(dut.s_axil_aclk, 3)
    assert dut.irq.value == 0
