"""Running the vendor's tool on an exported project."""

import re

from slicecrypt.fpga import outcome, vendor
from slicecrypt.fpga.manifest import Manifest
from slicecrypt.reports import Report
from slicecrypt.support import tools
from slicecrypt.support.errors import CheckError, InputError, ToolError
from slicecrypt.synth import Figures

_NO_LICENCE = re.compile(
    r"^(ERROR\b.*licen[sc]e|.*(Failed to get the license|valid license was not found)).{0,100}", re.I | re.M
)


def command(tool: str, script: str) -> list[str]:
    """What runs build.tcl or core.tcl, in the project's folder."""
    if tool == "ise":
        return ["xtclsh", f"{script}.tcl"]
    return f"vivado -mode batch -notrace -nojournal -log {script}.log -source {script}.tcl".split()


def _run(manifest: Manifest, script: str) -> ToolError | None:
    program = vendor.BUILDERS[manifest.tool]
    arguments = command(manifest.tool, script)[1:]
    done = tools.run([program.require(), *arguments], cwd=manifest.folder, check=False)
    log = manifest.folder / f"{script}.log"
    if manifest.tool == "ise" or not log.exists():
        log.write_text(done.stdout, encoding="utf-8")
    if done.returncode == 0:
        return None
    # The tools' progress lines count errors too, as in "0 errors encountered".
    errors = [line for line in done.stdout.splitlines() if line.startswith("ERROR")]
    if manifest.tool == "vivado" and (refusal := _NO_LICENCE.search(done.stdout)):
        return ToolError(f"Vivado has no licence: {refusal[0].strip()}; {vendor.LICENCE}; see {log}")
    return ToolError(f"{program.title} failed: {tools.first_error((errors or [done.stdout])[0])}; see {log}")


def bitstream(manifest: Manifest) -> Report:
    """Build the bitstream and give its timing report. A build that fails timing leaves no bitstream."""
    failure = _run(manifest, "build")
    timed = manifest.board_reports[1].is_file()
    try:
        timing = outcome.board_timing(manifest) if timed else None
    except CheckError:
        for path in (manifest.bitstream, *manifest.folder.glob(f"*.runs/impl_1/{manifest.board_top}.bi[tn]")):
            path.unlink(missing_ok=True)
        raise
    except InputError as error:  # the tool stopped while it wrote the report
        raise failure or ToolError(str(error)) from error
    if failure or timing is None or not manifest.bitstream.is_file():
        missing = "bitstream" if timed else "timing report"
        raise failure or ToolError(f"the build ended with no {missing}: see {manifest.folder / 'build.log'}")
    return timing


def cores_alone(manifest: Manifest) -> dict[str, Figures]:
    """Place and route each core out of context."""
    if failure := _run(manifest, "core"):
        raise failure
    found = {core: figures for core in manifest.cores if (figures := outcome.core_figures(manifest, core))}
    if len(found) < len(manifest.cores):
        raise ToolError(f"it ended with no reports: see {manifest.folder / 'core.log'}")
    return found
