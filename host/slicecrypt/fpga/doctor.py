"""Which tools, ports and drivers are here, and what to do about each one that is not."""

import os
import sys
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from importlib import metadata
from pathlib import Path

from serial.tools.list_ports_common import ListPortInfo

from slicecrypt.fpga import ports, vendor
from slicecrypt.route.flow import bitstream, toolchain
from slicecrypt.route.place import native
from slicecrypt.support import tools
from slicecrypt.support.errors import ToolError

UDEV_RULES = tuple(Path(top, "udev", "rules.d") for top in ("/etc", "/lib", "/usr/lib", "/run"))
USB_DEVICES = Path("/sys/bus/usb/devices")

_OPEN_TOOLS = {
    "yosys": "synth, compare, the fit of a build, and build --tool openxc7",
    "verilator": "the virtual board",
    "iverilog": "check",
    "ghdl": "cores in VHDL",
}
_VENDOR_TOOLS = {
    vendor.VIVADO: "build for 7-series boards, unless openXC7 is there",
    vendor.ISE: "build for Spartan-3E and Spartan-6 boards",
    vendor.LOADER: "flash",
    vendor.IMPACT: "flash for the Spartan-3E kit",
    vendor.VITIS_HLS: "ip/hls",
}


@dataclass(frozen=True)
class Finding:
    name: str
    ok: bool
    detail: str
    remedy: str | None = None


def find_tools() -> Iterator[Finding]:
    for name, use in _OPEN_TOOLS.items():
        try:
            path, version = tools.require(name), tools.version(name)
        except ToolError as error:
            yield Finding(name, False, f"needed for {use}", str(error))
            continue
        other = name == "yosys" and version != tools.YOSYS_VERSION
        remedy = f"the published figures are from {tools.YOSYS_VERSION}, and will differ" if other else None
        yield Finding(name, True, f"{version}, {path}", remedy)
    try:
        yield Finding("fusesoc", True, metadata.version("fusesoc"))
    except metadata.PackageNotFoundError:
        yield Finding("fusesoc", False, "needed for build", "run `pip install fusesoc`")
    for program, use in _VENDOR_TOOLS.items():
        if found := program.find():
            yield Finding(
                program.title, True, str(found), vendor.LICENCE if program is vendor.VIVADO else None
            )
        else:
            yield Finding(program.title, False, f"needed for {use}", program.remedy)
    yield from _find_openxc7()


def _find_openxc7() -> Iterator[Finding]:
    def router() -> str:
        found = toolchain.find()
        return f"{found.versions()['nextpnr']}, {found.router}, with {found.database}"

    both, build = "--route and build --tool openxc7", "build --tool openxc7"
    parts: list[tuple[str, str, Callable[[], object]]] = [
        ("nextpnr", both, router),
        ("g++", both, native.compiler),
    ]
    parts += [(name, build, partial(bitstream.require, name)) for name in bitstream.WRITERS]
    parts.append(("bit2fasm", "build --simulate", partial(bitstream.require, "bit2fasm")))
    for name, use, locate in parts:
        try:
            yield Finding(name, True, str(locate()))
        except ToolError as error:
            yield Finding(name, False, f"needed for {use}", str(error))


def _group(device: str) -> str:
    with suppress(OSError, KeyError, NotImplementedError):
        return Path(device).group()
    return "dialout"


def _port(port: ListPortInfo, can_be_board: bool) -> Finding:
    role = (
        "a board's UART"
        if can_be_board
        else "JTAG, not the UART"
        if ports.is_jtag(port)
        else "another adapter"
    )
    detail = f"{role}: {port.description}, {ports.usb_id(port)}"
    if os.name == "posix" and not os.access(port.device, os.R_OK | os.W_OK):
        remedy = f"permission denied: run `sudo usermod -aG {_group(port.device)} $USER`, then log in again"
        return Finding(port.device, False, detail, remedy)
    return Finding(port.device, True, detail)


def find_ports() -> Iterator[Finding]:
    likely = [port.device for port in ports.candidates()]
    yield from (_port(port, port.device in likely) for port in ports.usb_ports())
    if likely:
        return
    if any(
        f"{_text(d / 'idVendor')}:{_text(d / 'idProduct')}" == ports.FT2232 for d in USB_DEVICES.glob("*")
    ):
        remedy = "its serial driver is not attached: run `sudo modprobe ftdi_sio`, and plug it in again"
        yield Finding("board", False, "an FT2232 is plugged in, but has no serial port", remedy)
    else:
        remedy = "plug it in with a cable that carries data, or use --port sim://CORE"
        yield Finding(
            "board",
            False,
            "none was found",
            remedy + ("; Windows needs FTDI's VCP driver" * (os.name == "nt")),
        )


def _text(path: Path) -> str:
    with suppress(OSError):
        return path.read_text(encoding="utf-8", errors="replace").strip()
    return ""


def find_cable_driver() -> Iterator[Finding]:
    """What lets a programmer reach the JTAG channel."""
    if os.name == "nt":
        remedy = (
            "Vivado's installer brings its own; openFPGALoader needs WinUSB on interface 0 alone, "
            "which Zadig installs, and Vivado then no longer sees the cable"
        )
        yield Finding("cable driver", True, "not checked on Windows", remedy)
    elif sys.platform == "linux":
        rules = (path for folder in UDEV_RULES for path in sorted(folder.glob("*.rules")))
        # Digilent's rule matches by the maker's name, and Xilinx's and openFPGALoader's by the ids.
        granting = (p for p in rules if '"0403"' in (t := _text(p)) and ("6010" in t or "Digilent" in t))
        if rule := next(
            (path for path in granting if any(w in _text(path) for w in ("MODE", "uaccess"))), None
        ):
            yield Finding("cable driver", True, str(rule))
        else:
            remedy = (
                "install openFPGALoader's 99-openfpgaloader.rules, or run Vivado's "
                "data/xicom/cable_drivers/lin64/install_script/install_drivers/install_drivers as root; "
                "then plug the board in again"
            )
            yield Finding("cable driver", False, "no udev rule lets a user open the JTAG cable", remedy)


def examine() -> dict[str, list[Finding]]:
    return {"tools": list(find_tools()), "ports": [*find_ports(), *find_cable_driver()]}
