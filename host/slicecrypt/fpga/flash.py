"""Loading a bitstream into a board, with openFPGALoader or else the vendor's programmer."""

import os
import re
from pathlib import Path

from slicecrypt.fpga import outcome, vendor
from slicecrypt.fpga.boards import BoardType
from slicecrypt.fpga.manifest import FILE_NAME, PROJECT, Manifest, default_folder
from slicecrypt.fpga.vendor import Program
from slicecrypt.support import tools
from slicecrypt.support.errors import InputError, ToolError

PROGRAMMERS = ("openfpgaloader", "vendor")

#: The FPGA is first in the JTAG chain of both ISE boards.
_IMPACT_SCRIPT = (
    "setMode -bscan\nsetCable -port auto\nidentify\nassignFile -p 1 -file {}\nprogram -p 1\nquit\n"
)


def choose(board: BoardType, wanted: str | None = None, *, persist: bool = False) -> Program:
    own = vendor.VIVADO if board.tool == "vivado" else vendor.IMPACT
    if persist and wanted == "vendor":
        raise InputError("--persist needs openFPGALoader, and not the vendor's programmer")
    if persist or wanted == "openfpgaloader":
        if not board.loader:
            raise InputError(
                f"openFPGALoader does not know {board.name}, so only {own.title} can load its SRAM"
            )
        return vendor.LOADER
    if wanted == "vendor" or not board.loader:
        return own
    if vendor.LOADER.find():
        return vendor.LOADER
    if not own.find():
        vendor.LOADER.require(f"; {own.title} would do too, and was not found either")
    return own


def _project(board: BoardType, core: str, folder: Path | None) -> Manifest:
    folder = folder or default_folder(board.name, core)
    if not (folder / FILE_NAME).is_file():
        raise InputError(
            f"there is no build in {folder}: run `slicecrypt build --board {board.name} --core {core}`"
        )
    manifest = Manifest.read(folder)
    if (manifest.board, manifest.core) != (board.name, core):
        raise InputError(
            f"{folder} holds {manifest.core} for {manifest.board}, and not {core} for {board.name}"
        )
    return manifest


def flash(
    board: BoardType,
    core: str,
    folder: Path | None = None,
    *,
    programmer: str | None = None,
    persist: bool = False,
) -> Manifest:
    """Load SRAM, or with `persist` the board's flash memory. A build that failed timing is refused."""
    program = choose(board, programmer, persist=persist)
    path = program.require()
    manifest = _project(board, core, folder)
    # The programmer runs in the project's folder, so no path of the user's is on its command line.
    name = outcome.sound_bitstream(manifest).name
    if program is vendor.LOADER:
        arguments = ["--board", str(board.loader), "--write-flash" if persist else "--write-sram", name]
    elif program is vendor.VIVADO:
        arguments = ["-mode", "batch", "-notrace", "-nojournal", "-nolog", "-source", f"{PROJECT}_pgm.tcl"]
        arguments += ["-tclargs", board.part, name]
    else:
        (manifest.folder / "impact.cmd").write_text(_IMPACT_SCRIPT.format(name), encoding="utf-8")
        arguments = ["-batch", "impact.cmd"]
    done = tools.run([path, *arguments], cwd=manifest.folder, check=False)
    # iMPACT's status is not to be relied on.
    if done.returncode or (program is vendor.IMPACT and re.search("^ERROR", done.stdout, re.MULTILINE)):
        driver = (
            "--programmer vendor needs no WinUSB driver" if os.name == "nt" else "see `slicecrypt doctor`"
        )
        raise ToolError(
            f"{program.title} can't load the board: {tools.first_error(done.stdout)}; "
            f"check the cable and its driver ({driver})"
        )
    return manifest
