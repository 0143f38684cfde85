"""Finding a board among the USB serial ports. Nothing is sent to any of them."""

from serial.tools import list_ports
from serial.tools.list_ports_common import ListPortInfo

from slicecrypt.fpga import boards
from slicecrypt.support.errors import InputError, LinkError

FT2232 = "0403:6010"


def usb_id(port: ListPortInfo) -> str | None:
    return None if port.vid is None or port.pid is None else f"{port.vid:04x}:{port.pid:04x}"


def is_jtag(port: ListPortInfo) -> bool:
    """Whether it is an FT2232's first channel. Each system tells the two apart in its own way."""
    if usb_id(port) != FT2232:
        return False
    serial, location = port.serial_number or "", port.location or ""
    if ":" in location:  # Linux, and Windows without FTDI's driver: the interface's number comes last
        return location.endswith(".0")
    if port.device.upper().startswith("COM"):  # FTDI's driver adds the channel's letter
        return serial.endswith("A")
    return port.device.endswith((f"{serial}0", f"{serial}A"))  # macOS


def usb_ports() -> list[ListPortInfo]:
    return sorted((port for port in list_ports.comports() if usb_id(port)), key=lambda port: port.device)


def candidates() -> list[ListPortInfo]:
    """The UARTs of the adapters that the listed boards have."""
    adapters = {board.usb_uart for board in boards.load().values()}
    return [port for port in usb_ports() if usb_id(port) in adapters and not is_jtag(port)]


def _listed(ports: list[ListPortInfo]) -> str:
    return ", ".join(f"{port.device} ({port.serial_number or port.description})" for port in ports)


def discover() -> str:
    """The one port that can be a board."""
    found = candidates()
    if len(found) > 1:
        raise InputError(f"several ports can be the board, so choose one with --port: {_listed(found)}")
    if not found:
        others = [port for port in usb_ports() if not is_jtag(port)]
        raise LinkError(
            "no board was found: plug one in, or give --port (sim://CORE needs no board)"
            + (f"; the other USB serial ports are {_listed(others)}" if others else "")
        )
    return found[0].device
