"""The files that slicecrypt and its tools left in a project, so that a user's can be told from them."""

import hashlib
import json
import re
from pathlib import Path

import msgspec

from slicecrypt.fpga.manifest import PROJECT

FILE_NAME = ".inventory.json"
#: The entries that the tools make at the top of a project.
_OUTPUT = re.compile(
    rf"{PROJECT}\.\w+|board_[0-9a-f]{{16}}.*|core(_\d)?_(utilization|timing)\.rpt|core_runs|(build|core)\.log"
    r"|(route|timing)\.json|impact\.cmd|\.Xil|_ngo|_xmsgs|xst|xlnx_auto_\w+|\w*(webtalk|usage_statistics)[\w.]*"
)


def _now(folder: Path) -> dict[str, str]:
    found = {}
    for path in folder.rglob("*"):
        name = path.relative_to(folder).as_posix()
        if path.is_file() and not path.is_symlink():
            with open(path, "rb") as file:
                found[name] = hashlib.file_digest(file, "sha256").hexdigest()
        elif path.is_symlink() or not path.is_dir():
            found[name] = ""
    found.pop(FILE_NAME, None)
    return found


def _listed(folder: Path) -> dict[str, str]:
    try:
        return msgspec.json.decode((folder / FILE_NAME).read_bytes(), type=dict[str, str])
    except (OSError, msgspec.DecodeError):
        return {}


def _write(folder: Path, files: dict[str, str]) -> None:
    (folder / FILE_NAME).write_text(json.dumps(files, indent=0, sort_keys=True), encoding="utf-8")


def take(folder: Path) -> None:
    """Of a project that has just been exported."""
    _write(folder, _now(folder))


def add_outputs(folder: Path) -> None:
    """After a tool has run. A source that the user changed meanwhile stays theirs."""
    outputs = {
        name: content for name, content in _now(folder).items() if _OUTPUT.fullmatch(name.split("/")[0])
    }
    _write(folder, outputs | _listed(folder))


def changes(folder: Path) -> list[str]:
    """The files that have been added or changed since."""
    listed = _listed(folder)
    return sorted(name for name, content in _now(folder).items() if listed.get(name) != content)
