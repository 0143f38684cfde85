"""Finding the vendor's programs, which their installers leave off PATH."""

import os
import re
import shutil
from dataclasses import dataclass
from pathlib import Path

from slicecrypt.support import tools
from slicecrypt.support.errors import ToolError

_ISE_FOLDERS = ("*/ISE_DS/ISE/bin/lin64", "*/ISE_DS/ISE/bin/nt64", "*/ISE_DS/ISE/bin/nt")


@dataclass(frozen=True)
class Program:
    title: str
    names: tuple[str, ...]
    remedy: str
    variable: str = ""  #: which the vendor's settings script sets to the installation
    folders: tuple[str, ...] = ()  #: below one of `roots()`

    def find(self) -> Path | None:
        """On PATH, else where the variable says, else the newest in the usual folders."""
        if found := next(filter(None, map(tools.find, self.names)), None):
            return found
        usual = [folder for root in roots() for pattern in self.folders for folder in root.glob(pattern)]
        usual.sort(key=_version, reverse=True)
        if home := os.environ.get(self.variable):
            usual[:0] = (Path(home, "bin", platform) for platform in ("", "lin64", "nt64", "nt"))
        # On Windows `which` adds .bat or .exe to a bare name, though not to a path.
        hits = (shutil.which(name, path=folder) for folder in usual for name in self.names)
        return next((Path(hit) for hit in hits if hit), None)

    def require(self, alternative: str = "") -> Path:
        if found := self.find():
            return found
        raise ToolError(f"{self.title} was not found: {self.remedy}{alternative}")


def roots() -> list[Path]:
    parents = ["C:/", "D:/"] if os.name == "nt" else ["/tools", "/opt", os.path.expanduser("~")]
    return [
        Path(parent, name) for parent in parents for name in ("Xilinx", "xilinx", "AMD", "AMDDesignTools")
    ]


def _version(folder: Path) -> tuple[int, ...]:
    versions = [part for part in folder.parts if re.fullmatch(r"\d+(\.\d+)+", part)]
    return tuple(map(int, versions[-1].split("."))) if versions else ()


LICENCE = (
    "users report that from 2026.1 the free edition too needs a licence file, from AMD's site; "
    "XILINXD_LICENSE_FILE names it"
)
VIVADO = Program(
    "Vivado",
    ("vivado",),
    "install AMD's free edition with Artix-7 and Spartan-7 support, and put it on PATH or set XILINX_VIVADO",
    "XILINX_VIVADO",
    ("Vivado/*/bin", "*/Vivado/bin"),  # the version comes first from 2025.1 on
)
ISE = Program(
    "ISE",
    ("xtclsh",),
    "install ISE 14.7 WebPACK from AMD's archive, and run its settings64 script or set XILINX",
    "XILINX",
    _ISE_FOLDERS,
)
IMPACT = Program("iMPACT", ("impact",), f"it comes with ISE; {ISE.remedy}", "XILINX", _ISE_FOLDERS)
VITIS_HLS = Program(
    "Vitis HLS",
    ("vitis_hls", "vitis-run"),
    "install it with Vivado, and put it on PATH or set XILINX_HLS",
    "XILINX_HLS",
    ("Vitis_HLS/*/bin", "Vitis/*/bin", "*/Vitis/bin"),
)
LOADER = Program(
    "openFPGALoader",
    ("openFPGALoader",),
    "install it (`apt install openfpgaloader`, `brew install openfpgaloader`, or from MSYS2 on Windows)",
)
BUILDERS = {"vivado": VIVADO, "ise": ISE}
