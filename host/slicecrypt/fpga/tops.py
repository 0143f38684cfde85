"""What the vendor's tool is given: the whole board, and the core alone.

Each has a top whose name carries the hash of its sources. Reports and bitstreams state their top's name, so
none can pass for another's. The top also sets the parameters, as strings don't reach Vivado reliably.
"""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from slicecrypt.device.modes import mode_mask
from slicecrypt.fpga.boards import BoardType
from slicecrypt.fpga.clocking import Clocking
from slicecrypt.fpga.manifest import DEFAULT_MODES
from slicecrypt.rtl import shell
from slicecrypt.rtl.catalogue import Core
from slicecrypt.rtl.design import Design, Value, verilog_literal
from slicecrypt.support.paths import HW
from slicecrypt.synth.mapping import family_macros

TOP, ENGINE = "slicecrypt_top", "slicecrypt_packets"
FILES = (
    *(HW / "boards" / f"slicecrypt_{name}.v" for name in ("top", "mmcm_clock", "dcm_clock")),
    shell.BOARD_TOP,
)


def parameters(
    board: BoardType, clocking: Clocking, modes: Iterable[str] = DEFAULT_MODES
) -> dict[str, Value]:
    return {
        "BOARD": board.name,
        "OSCILLATOR_HZ": board.oscillator_hz,
        "CLOCK_HZ": clocking.hz,
        "USE_DCM": int(board.family != "xc7"),
        "PREDIVIDE": clocking.predivide,
        "MULTIPLY": clocking.multiply,
        "DIVIDE": clocking.divide,
        "LINK_DIVIDE": clocking.link_divide,
        "LINK_HZ": clocking.link_hz,
        "RESET_LEVEL": board.reset_level,
        "LEDS": board.leds,
        "MODES": mode_mask(modes),
    }


def defines(board: BoardType) -> dict[str, Value]:
    return dict(family_macros(board.family))


def design(
    board: BoardType, cores: Core | Sequence[Core], clocking: Clocking, modes: Iterable[str] = DEFAULT_MODES
) -> Design:
    whole = shell.around(cores, TOP, FILES, **parameters(board, clocking, modes))
    return shell.with_source_hash(replace(whole, defines={**defines(board), **whole.defines}))


def source_hash(whole: Design) -> str:
    """As the board's identity registers give it."""
    return f"{whole.parameters['SOURCE_HASH']:016x}"


def core_hash(core: Core) -> str:
    return core.design.fingerprint()[:16]


def board_top(name: str, whole: Design) -> str:
    values = {key: verilog_literal(value) for key, value in whole.parameters.items()}
    values["SOURCE_HASH"] = f"64'h{source_hash(whole)}"
    settings = ",\n".join(f"        .{key}({value})" for key, value in values.items())
    return f"""\
module {name} (
    input  wire oscillator,
    input  wire button,
    input  wire uart_rx,
    output wire uart_tx,
    output wire [{int(whole.parameters["LEDS"]) - 1}:0] led
);
    {TOP} #(
{settings}
    ) top (.oscillator(oscillator), .button(button), .uart_rx(uart_rx), .uart_tx(uart_tx), .led(led));
endmodule
"""


def _core_ports(core: Core) -> tuple[dict[str, int], dict[str, int]]:
    """The width of each input but the clock, and of each output."""
    inputs = {"rst": 1, "rekey": 1, "decrypt": 1, "key_size": 2, "key_word": core.width}
    inputs |= {"in_valid": 1, "in_data": core.width}
    return inputs, {"key_index": 5, "in_ready": 1, "out_valid": 1, "out_data": core.width}


def _header(name: str, core: Core, output_kind: str) -> list[str]:
    inputs, outputs = _core_ports(core)
    return [
        f"module {name} (",
        *(f"    input  wire [{width - 1}:0] {port}," for port, width in inputs.items()),
        *(f"    output {output_kind:4} [{width - 1}:0] {port}," for port, width in outputs.items()),
        "    input  wire clk\n);",
    ]


def _instance(core: Core, prefix: str) -> list[str]:
    inputs, outputs = _core_ports(core)
    return [
        f'    (* keep_hierarchy = "yes" *) slicecrypt_core #(.CORE("{core.name}")) core (',
        *(f"        .{port}({prefix}{port})," for port in inputs | outputs),
        f"        .clk({prefix}clk)\n    );\nendmodule\n",
    ]


def core_top(name: str, core: Core, *, buffered: bool = False) -> str:
    """The core between registers, as the estimate takes it. They are timed, but not counted."""
    inputs, outputs = _core_ports(core)
    lines = [
        *_header(name, core, "reg"),
        *(f"    reg  [{width - 1}:0] core_{port};" for port, width in inputs.items()),
        *(f"    wire [{width - 1}:0] core_{port};" for port, width in outputs.items()),
        "    wire core_clk;\n",
        "    BUFG buffer (.I(clk), .O(core_clk));" if buffered else "    assign core_clk = clk;",
        "\n    always @(posedge core_clk) begin",
        *(f"        core_{port} <= {port};" for port in inputs),
        *(f"        {port} <= core_{port};" for port in outputs),
        "    end\n",
        *_instance(core, "core_"),
    ]
    return "\n".join(lines)


def bare_name(core_top_name: str) -> str:
    return f"bare_{core_top_name}"


def bare_top(core_top_name: str, core: Core) -> str:
    """The core with no registers round it, for ISE, whose report can't leave them out."""
    return "\n".join([*_header(bare_name(core_top_name), core, "wire"), *_instance(core, "")])
