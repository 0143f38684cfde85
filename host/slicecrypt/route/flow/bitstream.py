"""From FASM to a bitstream and back, with Project X-Ray's programs."""

from pathlib import Path

from slicecrypt.route.decode import fasm
from slicecrypt.route.die import xray
from slicecrypt.route.flow.toolchain import INSTALL, Toolchain
from slicecrypt.support import tools

WRITERS = ("fasm2frames", "xc7frames2bit")


def require(name: str) -> Path:
    return tools.find(f"{name}.py") or tools.require(name, f"it is one of Project X-Ray's; {INSTALL}")


def _part_options(toolchain: Toolchain, part: str) -> list[str | Path]:
    return ["--db-root", toolchain.database / xray.family(part), "--part", xray.plain_part(part)]


def write(source: Path, toolchain: Toolchain, part: str, title: str) -> Path:
    """The bitstream of a FASM file, beside it. Its header starts with `title`."""
    folder, frames, draft = source.parent, f"{title}.frames", f"{title}.partial"
    described = toolchain.database / xray.family(part) / xray.plain_part(part) / "part.yaml"
    try:
        tools.run([require("fasm2frames"), *_part_options(toolchain, part), source.name, frames], cwd=folder)
        options = ["--part_name", xray.plain_part(part), "--frm_file", frames, "--output_file", draft]
        tools.run([require("xc7frames2bit"), "--part_file", described, *options], cwd=folder)
        return (folder / draft).replace(source.with_suffix(".bit"))
    finally:
        for name in (frames, draft):
            (folder / name).unlink(missing_ok=True)


def without_fixed_switches(text: str, die: xray.Die) -> str:
    """Routers also list the switches that have no bits, and fasm2frames is slow to read them."""

    def is_fixed(line: str) -> bool:
        tile, driven, read, *_ = (*line.split("."), "", "")
        return tile.startswith(("CLB", "INT_")) and die.type_of(tile).at_rest.get(driven) == read

    return "".join(f"{line}\n" for line in text.splitlines() if not is_fixed(line))


def read(path: Path, toolchain: Toolchain, part: str) -> fasm.Features:
    command = [require("bit2fasm"), *_part_options(toolchain, part), path.name]
    return fasm.parse(tools.run(command, cwd=path.parent).stdout)
