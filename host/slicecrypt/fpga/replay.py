"""Simulates a 7-series bitstream: decoded into LUTs, flip-flops and RAMs, behind the virtual board's UART.

The MMCM and the pads are not simulated. Their bits and wiring are checked.
"""

import tempfile
from pathlib import Path

from slicecrypt.device.board import connect
from slicecrypt.device.link.frames import START_BAUD
from slicecrypt.fpga import clock_bits, outcome, pins, proof
from slicecrypt.fpga.manifest import Manifest
from slicecrypt.fpga.plan import Plan
from slicecrypt.route.decode import verilog
from slicecrypt.route.decode.fabric import Fabric, Signal
from slicecrypt.route.decode.fasm import Features
from slicecrypt.route.decode.interconnect import Pin
from slicecrypt.route.die import xray
from slicecrypt.route.flow import bitstream, toolchain
from slicecrypt.rtl.design import Design
from slicecrypt.sim.port import Options, VirtualPort
from slicecrypt.support.errors import CheckError

_TOP = "slicecrypt_bitstream"
_FAST_BAUD = 12_000_000
_SLOWEST_RATIO = 1 / 8  # of the engines' clock to the link's, on a virtual board


def known_answers(plan: Plan, manifest: Manifest) -> int:
    """How many messages passed. A wrong answer, or a wrong bit of the clock source, is a CheckError."""
    features = bitstream.read(outcome.sound_bitstream(manifest), toolchain.find(), manifest.part)
    return known_answers_of(features, plan, manifest)


def known_answers_of(features: Features, plan: Plan, manifest: Manifest) -> int:
    link_hz = plan.clocking.link_hz
    engine_hz = max(plan.clocking.hz, _SLOWEST_RATIO * link_hz)
    with tempfile.TemporaryDirectory() as folder:
        source = Path(folder, f"{_TOP}.v")
        source.write_text(_module(features, plan), encoding="utf-8")
        design = Design(_TOP, (source, verilog.BLOCK_RAM_MODEL))
        options = Options(clock=link_hz, start_baud=START_BAUD, engine_clock=engine_hz)
        with connect(VirtualPort(plan.cores, options, design=design), baud=_FAST_BAUD) as chip:
            return proof.known_answers(chip, manifest)


def _module(features: Features, plan: Plan) -> str:
    board, database = plan.board, toolchain.find().database
    die, package, used = (
        xray.die(database, board.part),
        xray.package_pins(database, board.part),
        pins.of_board(board),
    )

    def pad(port: str, pin: str) -> Pin:
        tile, site = package[used[port]]
        return Pin(tile, next(key for key, name in die.sites(tile).items() if name == site), pin)

    clocks = clock_bits.check(features, die, plan.clocking)
    if clocks.oscillator != pad("oscillator", "I"):
        raise CheckError("in the bitstream, the MMCM's clock does not come from the oscillator's pin")
    outside = {
        Signal(package[used["uart_rx"]][1], "", "I"): "uart_rx",
        Signal(package[used["button"]][1], "", "I"): f"(reset == {board.reset_level})",
        Signal(clocks.mmcm, "", "LOCKED"): "1'b1",
    }
    buffers = {clocks.link_buffer: "clk", clocks.engine_buffer: "engine_clk"}
    fabric = Fabric(die, features, [transmit := pad("uart_tx", "O")])
    writer = verilog.Writer(fabric, outside, {Signal(site, "", "O"): name for site, name in buffers.items()})
    lines = (
        f"module {_TOP} (input wire clk, engine_clk, reset, uart_rx, output wire uart_tx);",
        *writer.lines(),
        f"assign uart_tx = {writer.signal(fabric.outputs[transmit])};",
        "endmodule\n",
    )
    return "\n".join(lines)
