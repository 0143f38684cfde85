"""The package pins that a board's constraints give the ports of its top."""

import re

from slicecrypt.fpga.boards import BoardType
from slicecrypt.support.errors import InputError

_COMMENT = {"vivado": r"(?m)(^|;)[ \t]*#.*", "ise": r"#.*|//.*|/\*[\s\S]*?\*/"}
#: One command of XDC, or one statement of UCF, gives a pin and a port in either order.
_PIN = {"vivado": r"\b(?:PACKAGE_PIN|LOC)[\s{\"]+([$\w]+)", "ise": r"\bLOC\s*=\s*\"?(\w+)"}
_PORT = {
    "vivado": r"\bget_ports(?:\s+-\w+)*[\s{\"]+([$\w]+(?:\\?\[\d+\\?\])?)",
    "ise": r"\bNET\s+\"?(\w+(?:[<(\[]\d+[>)\]])?)",
}


def ports(board: BoardType) -> list[str]:
    return ["oscillator", "button", "uart_rx", "uart_tx", *(f"led[{n}]" for n in range(board.leds))]


def of_board(board: BoardType) -> dict[str, str]:
    """By port."""
    text = re.sub(_COMMENT[board.tool], "", board.constraints_text().replace("\\\n", " "))
    found = {}
    for statement in re.split(r";|\n(?![^{]*\})" if board.tool == "vivado" else ";", text):
        pin, port = (re.search(pattern[board.tool], statement, re.IGNORECASE) for pattern in (_PIN, _PORT))
        if pin and port:
            found[re.sub(r"\W+(\d+)\W+$", r"[\1]", port[1])] = pin[1].upper()
    return found


def require_all(board: BoardType) -> None:
    """A tool would put a port with no pin anywhere, and might drive a pin that the board drives too."""
    given = of_board(board)
    missing = [port for port in ports(board) if port not in given]
    if missing and not any(port.startswith("$") for port in given):  # a variable may stand for any port
        others = [port for port in given if port not in ports(board)]
        hint = f"rename its ports, such as {others[0]}" if others else "add their lines, or uncomment them"
        raise InputError(f"{board.constraints} gives no pin to {', '.join(missing)}: {hint}")
