"""Simulates a 7-series bitstream: decoded into LUTs, flip-flops and RAMs, behind the virtual board's UART.

The MMCM and the pads are not simulated. It is checked that they are wired as they should be.
"""

import re
import tempfile
from pathlib import Path

from slicecrypt.device.board import connect
from slicecrypt.device.link.frames import START_BAUD
from slicecrypt.fpga import outcome, proof
from slicecrypt.fpga.boards import BoardType
from slicecrypt.fpga.manifest import Manifest
from slicecrypt.route.decode import verilog
from slicecrypt.route.decode.fabric import Fabric, Signal
from slicecrypt.route.decode.fasm import Features
from slicecrypt.route.decode.interconnect import Pin
from slicecrypt.route.die import xray
from slicecrypt.route.flow import bitstream, toolchain
from slicecrypt.rtl.catalogue import Core
from slicecrypt.rtl.design import Design
from slicecrypt.sim.port import Options, VirtualPort
from slicecrypt.support.errors import CheckError, InputError

_TOP = "slicecrypt_bitstream"
_FAST_BAUD = 3_000_000


def known_answers(manifest: Manifest, board: BoardType, core: Core) -> int:
    """How many messages passed. A wrong answer is a CheckError."""
    tools = toolchain.find()
    features = bitstream.read(outcome.sound_bitstream(manifest), tools, manifest.part)
    return known_answers_of(features, manifest, board, core)


def known_answers_of(features: Features, manifest: Manifest, board: BoardType, core: Core) -> int:
    with tempfile.TemporaryDirectory() as folder:
        source = Path(folder, f"{_TOP}.v")
        source.write_text(_module(features, board), encoding="utf-8")
        design = Design(_TOP, (source, verilog.BLOCK_RAM_MODEL))
        line = VirtualPort(core, Options(clock=manifest.clock_hz, start_baud=START_BAUD), design=design)
        with connect(line, baud=min(_FAST_BAUD, manifest.clock_hz // 16)) as chip:
            return proof.known_answers(chip, manifest)


def _pad(board: BoardType, die: xray.Die, port: str, pin: str) -> tuple[str, Pin]:
    """The site of the package's pin that the constraints give a port, and a pin of that site."""
    pattern = rf"^[^#\n]*(?:PACKAGE_PIN|LOC)\s+(\w+).*get_ports\s+\{{?\s*{port}\b"
    if not (found := re.search(pattern, board.constraints_text(), re.MULTILINE)):
        raise InputError(f"{board.constraints} gives {port} no PACKAGE_PIN")
    tile, site = xray.package_pins(toolchain.find().database, board.part)[found[1]]
    return site, Pin(tile, next(key for key, name in die.sites(tile).items() if name == site), pin)


def _module(features: Features, board: BoardType) -> str:
    die = xray.die(toolchain.find().database, board.part)
    _, transmit = _pad(board, die, "uart_tx", "O")
    fabric = Fabric(die, features, [transmit])
    outside = {
        Signal(_pad(board, die, "uart_rx", "I")[0], "", "I"): "uart_rx",
        Signal(_pad(board, die, "button", "I")[0], "", "I"): f"(reset == {board.reset_level})",
        **_clock_source(fabric, die, _pad(board, die, "oscillator", "I")[1]),
    }
    writer = verilog.Writer(fabric, outside)
    lines = (
        f"module {_TOP} (input wire clk, input wire reset, input wire uart_rx, output wire uart_tx);",
        *writer.lines(),
        f"assign uart_tx = {writer.signal(fabric.outputs[transmit])};",
        "endmodule\n",
    )
    return "\n".join(lines)


def _clock_source(fabric: Fabric, die: xray.Die, oscillator: Pin) -> dict[Signal, str]:
    """The clock and the MMCM's lock, once the way from the oscillator is shown to be whole."""

    def before(pin: Pin | str, name: str) -> Pin | str:
        return fabric.interconnect.source(pin._replace(name=name)) if isinstance(pin, Pin) else "z"

    clock = next(e.inputs["C"].pin for e in fabric.elements.values() if e.kind == "FF")
    buffer = fabric.interconnect.source(clock) if clock else "z"
    mmcm = before(buffer, "I0")
    if not (
        isinstance(buffer, Pin)
        and isinstance(mmcm, Pin)
        and mmcm.name == "CLKOUT0"
        and before(buffer, "S0") == mmcm._replace(name="LOCKED")
        and before(mmcm, "CLKFBIN") == mmcm._replace(name="CLKFBOUT")
        and before(mmcm, "CLKIN1") == oscillator
    ):
        raise CheckError(
            "in the bitstream, the clock does not come from the oscillator through a locked MMCM"
        )
    return {
        Signal(die.sites(buffer.tile)[buffer.site], "", "O"): "clk",
        Signal(die.sites(mmcm.tile)[mmcm.site], "", "LOCKED"): "1'b1",
    }
