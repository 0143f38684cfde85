"""Loading a bitstream into a board, with openFPGALoader or else the vendor's programmer."""

import os
import re
import time
from collections.abc import Callable, Sequence
from pathlib import Path

from slicecrypt.device.board import connect
from slicecrypt.fpga import inventory, outcome, ports, proof, vendor
from slicecrypt.fpga.boards import BoardType
from slicecrypt.fpga.manifest import FILE_NAME, PROJECT, Manifest, default_folder
from slicecrypt.fpga.plan import DEFAULT_CORES
from slicecrypt.fpga.vendor import Program
from slicecrypt.support import tools
from slicecrypt.support.errors import InputError, LinkError, ToolError

PROGRAMMERS = ("openfpgaloader", "vendor")
_DEFAULTS = (DEFAULT_CORES, DEFAULT_CORES[:1])
_START_SECONDS = 8.0  # an FPGA takes a while to read its flash memory, and the UART to come back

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


def find_project(board: str | None, cores: Sequence[str] | None, folder: Path | None = None) -> Manifest:
    """The one in `folder`, which must be of this board and these cores where they are given.

    Without `folder` it is where `build` puts it, and without `cores` it is of the default ones.
    """
    if folder is None:
        if board is None:
            raise InputError("give --board, or --dir with a project's folder")
        folders = [default_folder(board, names) for names in ([cores] if cores else _DEFAULTS)]
        folder = next(filter(Path.is_dir, folders), folders[0])
    if not (folder / FILE_NAME).is_file():
        options = f" --board {board}" * bool(board) + (f" --core {','.join(cores)}" if cores else "")
        raise InputError(f"there is no build in {folder}: run `slicecrypt build{options}`")
    manifest = Manifest.read(folder)
    wanted = tuple(cores or manifest.cores), board or manifest.board
    if (manifest.cores, manifest.board) != wanted:
        raise InputError(
            f"{folder} holds {','.join(manifest.cores)} for {manifest.board}, "
            f"and not {','.join(wanted[0])} for {wanted[1]}"
        )
    return manifest


def flash(
    board: BoardType,
    manifest: Manifest,
    *,
    programmer: str | None = None,
    persist: bool = False,
    say: Callable[[str], None] = print,
) -> None:
    """Load SRAM, or with `persist` the board's flash memory. A build that failed timing is refused."""
    program = choose(board, programmer, persist=persist)
    path = program.require()
    # The programmer runs in the project's folder, so no path of the user's is on its command line.
    name = outcome.sound_bitstream(manifest).name
    if program is vendor.LOADER:
        _check_chip(path, board)
        arguments = ["--board", str(board.loader), "--write-flash" if persist else "--write-sram", name]
    elif program is vendor.VIVADO:
        if manifest.tool != "vivado":
            raise InputError(
                f"{manifest.folder} is not a Vivado project, so it takes openFPGALoader to load it"
            )
        arguments = ["-mode", "batch", "-notrace", "-nojournal", "-nolog", "-source", f"{PROJECT}_pgm.tcl"]
        arguments += ["-tclargs", board.part, name]
    else:
        (manifest.folder / "impact.cmd").write_text(_IMPACT_SCRIPT.format(name), encoding="utf-8")
        inventory.add_outputs(manifest.folder)
        arguments = ["-batch", "impact.cmd"]
    done = tools.run([path, *arguments], cwd=manifest.folder, check=False)
    # iMPACT's status is not to be relied on.
    if done.returncode or (program is vendor.IMPACT and re.search("^ERROR", done.stdout, re.MULTILINE)):
        raise _failure(program, done.stdout)
    if program is vendor.LOADER and (status := re.search(r"^.* done 0\b", done.stdout, re.MULTILINE)):
        raise ToolError(
            f"the FPGA did not start from the bitstream: openFPGALoader says `{status[0].strip()}`"
        )
    if program is vendor.LOADER and not persist and not re.search(r" done 1\b", done.stdout):
        say("this openFPGALoader is too old to show whether the FPGA started: 0.13 and later do")


def _check_chip(loader: Path, board: BoardType) -> None:
    """openFPGALoader sends a bitstream to any chip, and exits 0."""
    done = tools.run([loader, "--board", str(board.loader), "--detect"], check=False)
    if done.returncode:
        raise _failure(vendor.LOADER, done.stdout)
    models = re.findall(r"^\s*model\s+(\S+)", done.stdout, re.MULTILINE)
    if not models:
        raise ToolError("openFPGALoader finds the cable, but no FPGA on it: check the board's power")
    if not any(re.match(rf"{re.escape(model)}(?!\d)", board.part, re.IGNORECASE) for model in models):
        raise ToolError(
            f"the board has an {' and an '.join(models)}, and the bitstream is for the {board.part} of "
            f"{board.name}: nothing was loaded; build for the right --board"
        )


def _failure(program: Program, log: str) -> ToolError:
    """The loader names the cause first. Its last line is the same whatever that was."""
    cause = re.search(r"^.*unable to open ftdi device: -\d.*", log, re.MULTILINE)
    line = cause[0].strip() if cause else tools.first_error(log)
    if "device not found" in line:
        advice = "no board is plugged in, or its cable carries no data"
    elif os.name == "nt":
        advice = "check the cable and its driver (--programmer vendor needs no WinUSB driver)"
    elif re.search(r"usb_open\(\) failed|permission|access denied", line, re.IGNORECASE):
        advice = "the board is there, but you have no permission to open it (see `slicecrypt doctor`)"
    else:
        advice = "check the cable and its driver (see `slicecrypt doctor`)"
    return ToolError(f"{program.title} can't load the board: {line}; {advice}")


def confirm(manifest: Manifest, board: BoardType, port: str | None = None) -> str | None:
    """Reads the hash back and runs known answers. Gives the port, or None if it can't tell which that is."""
    if port is None:
        found = [
            p.device for p in ports.usb_ports() if ports.usb_id(p) == board.usb_uart and not ports.is_jtag(p)
        ]
        if len(found) != 1:
            return None
        (port,) = found
    deadline = time.monotonic() + _START_SECONDS
    while True:
        try:
            with connect(port) as chip:
                proof.known_answers(chip, manifest)
            return port
        except LinkError as error:
            if time.monotonic() > deadline:
                raise LinkError(
                    f"the bitstream was sent, but it does not answer on {port}: {error}"
                ) from error
            time.sleep(0.2)
