"""Exporting a vendor's project through FuseSoC. It holds all its sources, and can be moved."""

import itertools
import os
import shutil
import sys
import tempfile
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import Any

from slicecrypt.fpga import capi, core_run, inventory, tops
from slicecrypt.fpga.manifest import PROJECT, Manifest, default_folder
from slicecrypt.fpga.plan import Plan
from slicecrypt.rtl.design import Design
from slicecrypt.rtl.staging import stage
from slicecrypt.support import tools
from slicecrypt.support.errors import InputError, ToolError

_CORE = "::design:0"
_SOURCES = "src/design_0"  #: where FuseSoC puts that core's files
_FLOW = "the-flow"  #: our scripts' folder; neither a board nor a source can have that name
_NAMED = 5


def _manifest(plan: Plan, folder: Path, whole: Design) -> Manifest:
    board, clocking = plan.board, plan.clocking
    (core, core_hash), *further = ((core.name, tops.core_hash(core)) for core in plan.cores)
    tool: Any = "openxc7" if plan.open_tools else board.tool
    family: Any = board.family
    link_hz = clocking.link_hz if clocking.link_divide else None
    hashes = tops.source_hash(whole), core_hash
    return Manifest(
        folder,
        board.name,
        core,
        board.part,
        family,
        tool,
        clocking.hz,
        *hashes,
        plan.modes,
        link_hz,
        dict(further),
    )


def export(plan: Plan, folder: Path | None = None, say: Callable[[str], None] = print) -> Manifest:
    """Write the project whole, or not at all. An earlier one that has a bitstream becomes FOLDER.previous.

    One with any file that the user has added or changed is never deleted: it becomes FOLDER.kept-N.
    """
    folder = folder or default_folder(plan.board.name, (core.name for core in plan.cores))
    place = folder.resolve()
    earlier = _project_at(place)
    whole = tops.design(plan.board, plan.cores, plan.clocking, plan.modes)
    manifest = _manifest(plan, folder, whole)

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
            inventory.take(scratch / "project")
            _make_room(place, earlier, scratch, say)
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


def _keep_if_changed(folder: Path, name: str, say: Callable[[str], None]) -> None:
    if changed := inventory.changes(folder):
        names = (folder.with_name(f"{name}.kept-{number}") for number in itertools.count(1))
        kept = folder.rename(next(path for path in names if not os.path.lexists(path)))
        listed = ", ".join(map(repr, changed[:_NAMED])) + (" and more" if changed[_NAMED:] else "")
        say(f"{folder.name} is now {kept}, as it holds {listed}, which this build neither uses nor deletes")


def _make_room(folder: Path, earlier: Manifest | None, scratch: Path, say: Callable[[str], None]) -> None:
    if earlier:
        _keep_if_changed(folder, folder.name, say)
    if earlier and earlier.bitstream.exists():
        previous = folder.with_name(f"{folder.name}.previous")
        if _project_at(previous):
            _keep_if_changed(previous, folder.name, say)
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
    shutil.copytree(capi.script(board.tool, ""), folder / _FLOW)
    files += [capi.constraints(board, board.constraints_name), *capi.clock_constraints(board.tool, _FLOW)]
    files += capi.flow_files(board.tool, _FLOW)
    texts = core_run.files(plan, manifest, _SOURCES, sources)
    for name, text in texts.items():
        (folder / _FLOW / name).write_text(text, encoding="utf-8", newline="\n")
    return [*files, *(capi.copied(f"{_FLOW}/{name}") for name in ("build.tcl", "core.tcl", *texts))]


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
    command += ["run", "--setup", "--target", "board", "--work-root", "project"]
    command += ["--system-name", PROJECT, _CORE]
    done = tools.run(command, cwd=scratch, env={"FUSESOC_CORES": "core"}, check=False)
    if done.returncode:
        raise ToolError(f"FuseSoC can't set up the project: {tools.first_error(done.stdout)}")
