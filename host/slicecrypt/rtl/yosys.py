"""Running Yosys on staged sources, and turning its complaints into one line."""

import re
from collections.abc import Sequence
from pathlib import Path

from slicecrypt.rtl.design import Design, Value
from slicecrypt.rtl.staging import Staged
from slicecrypt.support import tools
from slicecrypt.support.errors import InputError, ToolError, UnsupportedError

REFUSE_LATCHES = "select -assert-none t:$*dlatch* %co:+[Q] w:* %i"


def constant(value: Value) -> str:
    """A parameter's value as a sized number, so that no string needs quoting in a script."""
    if isinstance(value, str):
        data = value.encode() or b"\0"
        return f"{8 * len(data)}'h{data.hex()}"
    bits = max(32, value.bit_length() + 1)
    return f"{bits}'sh{value % (1 << bits):x}"


def elaborate(design: Design, staged: Staged) -> list[str]:
    """The commands that read a Verilog design and set its parameters."""
    settings = "".join(f" -chparam {name} {constant(v)}" for name, v in sorted(design.parameters.items()))
    return [f"read_verilog -defer {' '.join(staged.sources)}", f"hierarchy -top {design.top}{settings}"]


def _parameters_first(command: str) -> list[str]:
    """Yosys 0.69 fails an assertion in `hierarchy -chparam` if a top has a wire array on a module's port."""
    hierarchy, *settings = command.split(" -chparam ")
    top = hierarchy.split()[-1]
    return [f"chparam -set {' -set '.join(settings)} {top}", hierarchy] if settings else [command]


def run(folder: Path, commands: Sequence[str], staged: Staged | None = None, *, quiet: bool = True) -> None:
    """Run a script in `folder`. An error in the design is an InputError."""
    (folder / "script.ys").write_text("".join(f"{command}\n" for command in commands), encoding="utf-8")
    done = tools.run(["yosys", "-q" if quiet else "-Q", "-s", "script.ys"], cwd=folder, check=False)
    if done.returncode == 0:
        return
    if "modules_.count(module->name) == 0" in done.stdout and any(" -chparam " in line for line in commands):
        run(folder, [part for line in commands for part in _parameters_first(line)], staged, quiet=quiet)
        return
    located = re.search(r"^(\S+:\d+:\d+: )?error: .*$", done.stdout, re.MULTILINE)  # from the slang front end
    found = located or re.search(r"^.*(ERROR|error): .*$", done.stdout, re.MULTILINE)
    if not found:
        raise ToolError(f"yosys failed with status {done.returncode}: {tools.first_error(done.stdout)}")
    message = re.sub(r"(ERROR|error): ", "", found[0]).strip()
    if refused := re.search(r"\bslicecrypt_error_(\w+)", message):  # our RTL's way to refuse a parameter
        raise InputError(f"the design refuses its parameters: {refused[1].replace('_', ' ')}")
    if unknown := re.search(r"Can't find object for defparam `\\?([^`']+)", message):
        raise InputError(f"the top module has no parameter {unknown[1]}")
    if missing := re.search(r"Module `\\?(\S+)' referenced in module `\\?(\S+)'", message):
        raise InputError(f"the module {missing[1]} is a black box: add the file that defines it")
    if "$*dlatch*" in message and (latch := re.search(r"Selection contains:\s*\S+/(\S+)", done.stdout)):
        raise UnsupportedError(
            f"the design has a latch at {latch[1]}: assign it in every branch, or make it a flip-flop"
        )
    if symbol := re.search(r"wire for symbol (\S+) is missing", done.stdout):
        raise UnsupportedError(
            f"yosys can't read {symbol[1]}, a variable or `const` outside any module: make it a `localparam`"
        )
    if "see details above" in message:
        details = re.search(r"^While .*?(?=^ERROR|^remapped|\Z)", done.stdout, re.MULTILINE | re.DOTALL)
        message = (
            f"its SystemVerilog front end failed: {' '.join((details[0] if details else message).split())}"
        )
    if re.search(r"No such command|Assert|ABC", message):
        raise ToolError(f"yosys {tools.version('yosys')} failed: {message}; {tools.YOSYS_VERSION} is tested")
    raise InputError(f"yosys: {staged.with_real_paths(message) if staged else message}")
