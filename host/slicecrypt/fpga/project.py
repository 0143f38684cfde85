"""Exporting a vendor's project through FuseSoC. It holds all its sources, and can be moved."""

import shutil
import sys
import tempfile
from dataclasses import replace
from pathlib import Path
from typing import Any

from slicecrypt.fpga import capi, tops
from slicecrypt.fpga.manifest import PROJECT, Manifest, default_folder
from slicecrypt.fpga.plan import Plan
from slicecrypt.rtl.staging import stage
from slicecrypt.support import tools
from slicecrypt.support.errors import InputError, ToolError

_CORE = "::design:0"
_SOURCES = "src/design_0"  #: where FuseSoC puts that core's files


def export(plan: Plan, folder: Path | None = None) -> Manifest:
    """Write the project whole, or not at all. An earlier one that has a bitstream becomes FOLDER.previous."""
    board, core = plan.board, plan.core
    folder = folder or default_folder(board.name, core.name)
    place = folder.resolve()
    earlier = _project_at(place)
    whole = tops.design(board, core, plan.clocking, plan.modes)
    hashes = tops.source_hash(whole), tops.core_hash(core)
    names = board.name, core.name, board.part, board.family, "openxc7" if plan.open_tools else board.tool
    manifest = Manifest(folder, *names, plan.clocking.hz, *hashes, plan.modes)

    staged = stage(whole)
    # A vendor's tool picks its own order of files, so each one carries the defines.
    first, *sources = staged.sources
    texts = {name: text for name, text in staged.texts.items() if name != first}
    texts |= {name: staged.texts[first] + texts[name] for name in sources}
    texts[f"{manifest.board_top}.v"] = tops.board_top(manifest.board_top, whole)
    try:
        place.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(prefix=".partial-", dir=place.parent) as name:
            scratch = Path(name)
            if plan.open_tools:  # slicecrypt itself runs them, so their folder holds only what comes out
                (scratch / "project").mkdir()
            else:
                (scratch / "core").mkdir()
                replace(staged, texts=texts).write(scratch / "core")
                files = _files(plan, manifest, scratch / "core", list(texts), sources)
                _set_up(plan, manifest, scratch, files)
            replace(manifest, folder=scratch / "project").write()
            _make_room(place, earlier, scratch)
            (scratch / "project").rename(place)
    except OSError as error:
        raise InputError(f"can't write the project {folder}: {error.strerror}") from error
    return manifest


def _project_at(folder: Path) -> Manifest | None:
    """The project that is there, or None if nothing is. Anything else is not ours to replace."""
    if not folder.exists() or (folder.is_dir() and not any(folder.iterdir())):
        return None
    if Path.cwd().is_relative_to(folder):
        raise InputError(f"{folder} can't be replaced from inside it: give --dir another folder")
    try:
        return Manifest.read(folder)
    except InputError as error:
        raise InputError(
            f"{folder} is in the way, and is not from slicecrypt: move it, or give --dir another folder"
        ) from error


def _make_room(folder: Path, earlier: Manifest | None, scratch: Path) -> None:
    if earlier and earlier.bitstream.exists():
        previous = folder.with_name(f"{folder.name}.previous")
        _project_at(previous)
        if previous.exists():
            previous.rename(scratch / "older")
        folder.rename(previous)
    elif folder.exists():
        folder.rename(scratch / "older")


def _files(plan: Plan, manifest: Manifest, folder: Path, names: list[str], sources: list[str]) -> list[Any]:
    """Completes the FuseSoC core in `folder`, and gives its list of files."""
    board = plan.board
    read = [*sources, f"{manifest.board_top}.v"]
    files: list[Any] = list(read)
    for name in (name for name in names if name not in read):
        is_header = Path(name).suffix.lower() in (".vh", ".svh", ".h", ".v", ".inc")
        files.append({name: {"is_include_file": True} if is_header else {"file_type": "user"}})
    (folder / board.constraints_name).write_text(board.constraints_text(), encoding="utf-8", newline="\n")
    shutil.copytree(capi.script(board.tool, ""), folder / "flow")
    files += [capi.constraints(board, board.constraints_name), *capi.flow_files(board.tool, "flow")]
    files.append(capi.copied("flow/build.tcl"))
    if board.tool == "vivado":
        top = manifest.core_top
        # Vivado elaborates only what the top uses, but the board's own files have no place in this run.
        inner = [name for name in sources if name not in {path.name for path in tops.FILES}]
        listed = "".join(f"    {_SOURCES}/{name}\n" for name in inner)
        texts = {
            f"{top}.v": tops.core_top(top, plan.core),
            "core_settings.tcl": f"set top {top}\nset part {board.part}\nset folder {_SOURCES}\n"
            f"set sources {{\n{listed}    {top}.v\n}}\n",
            "core.xdc": f"create_clock -name clk -period {plan.core_period_ns:.3f} [get_ports clk]\n"
            "set_property HD.CLK_SRC BUFGCTRL_X0Y0 [get_ports clk]\n",
        }
        for name, text in texts.items():
            (folder / name).write_text(text, encoding="utf-8", newline="\n")
        files += map(capi.copied, ("flow/core.tcl", *texts))
    return files


def _set_up(plan: Plan, manifest: Manifest, scratch: Path, files: list[Any]) -> None:
    core = {
        "name": _CORE,
        "filesets": {"all": {"file_type": "verilogSource", "files": files}},
        "targets": {"board": capi.target(plan.board, manifest.board_top, ["all"])},
    }
    (scratch / "core" / "design.core").write_text(capi.text(core), encoding="utf-8")
    # With a configuration of its own, FuseSoC neither reads the user's libraries nor writes to their home.
    (scratch / "fusesoc.conf").write_text("[main]\ncache_root = cache\n", encoding="utf-8")
    command = [sys.executable, "-m", "fusesoc.main", "--config", "fusesoc.conf", "--cores-root", "core"]
    command += [
        "run",
        "--setup",
        "--target",
        "board",
        "--work-root",
        "project",
        "--system-name",
        PROJECT,
        _CORE,
    ]
    done = tools.run(command, cwd=scratch, env={"FUSESOC_CORES": "core"}, check=False)
    if done.returncode:
        raise ToolError(f"FuseSoC can't set up the project: {tools.first_error(done.stdout)}")
