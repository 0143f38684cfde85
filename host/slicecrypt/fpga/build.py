"""A whole build: the project, the bitstream, its checks, and the areas."""

from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path

from slicecrypt.fpga import inventory, openxc7, outcome, project, replay, vendor, vendor_run
from slicecrypt.fpga.manifest import Manifest
from slicecrypt.fpga.plan import Plan, rounded_mhz
from slicecrypt.reports import Report
from slicecrypt.support.errors import CheckError, InputError, LinkError, ToolError
from slicecrypt.synth import Figures

Say = Callable[[str], None]
_TRIES = 3


@dataclass(frozen=True)
class Built:
    manifest: Manifest
    timing: Report
    board: Figures | None
    engines: dict[str, Figures]  #: each core with its engine, inside the board, where the tool tells
    cores: dict[str, Figures] = field(default_factory=dict)  #: each core from its run alone
    known_answers: int | None = None


def require_tools(plan: Plan, *, simulate: bool = False, alternative: str = "") -> None:
    """A ToolError that says what to install, unless all that the build needs is there."""
    if plan.open_tools:
        openxc7.require(plan.board, simulate=simulate)
    else:
        vendor.BUILDERS[plan.board.tool].require(alternative)


def _bitstream(plan: Plan, folder: Path | None, say: Say) -> tuple[Plan, Manifest, Report]:
    """Unless the user chose the clock, one that fails is lowered by its slack."""
    title = "openXC7" if plan.open_tools else vendor.BUILDERS[plan.board.tool].title
    tries_left = 0 if plan.clock_is_fixed else _TRIES - 1
    while True:
        manifest = project.export(plan, folder, say)
        say(f"{title} is building {manifest.summary} in {manifest.folder}; this takes some minutes")
        try:
            timing = openxc7.build(plan, manifest) if plan.open_tools else vendor_run.bitstream(manifest)
            return plan, manifest, timing
        except outcome.TooSlow as error:
            slower = plan.at(rounded_mhz(plan.board, error.safe_mhz))
            if not tries_left or slower.clocking.hz >= plan.clocking.hz:
                raise
            mhz = slower.clocking.hz / 1e6
            say(f"timing fails by {-error.slack_ns:.3f} ns, so the clock goes down to {mhz:g} MHz")
            plan, tries_left = slower, tries_left - 1
        finally:
            inventory.add_outputs(manifest.folder)


def _simulate(plan: Plan, manifest: Manifest) -> int:
    try:
        return replay.known_answers(plan, manifest)
    except (CheckError, LinkError) as error:
        manifest.bitstream.unlink()
        raise CheckError(f"the bitstream fails in simulation, and was removed: {error}") from error


def _cores_alone(manifest: Manifest, say: Say) -> dict[str, Figures]:
    try:
        return vendor_run.cores_alone(manifest)
    except (ToolError, InputError) as error:
        say(f"warning: {manifest.bitstream} can be flashed, but the run of the core alone failed: {error}")
        return {}
    finally:
        inventory.add_outputs(manifest.folder)


def build(
    plan: Plan, folder: Path | None = None, *, simulate: bool = False, core_run: bool = True, say: Say = print
) -> Built:
    """A build that fails timing or simulation is a CheckError, and leaves no bitstream."""
    plan, manifest, timing = _bitstream(plan, folder, say)
    answers, cores = None, {}
    if simulate:
        say("timing is met; simulating the bitstream")
        answers = _simulate(plan, manifest)
    if core_run and not plan.open_tools:
        say("timing is met; placing and routing each core alone")
        cores = _cores_alone(manifest, say)
    engines = {core: found for core in manifest.cores if (found := outcome.engine_figures(manifest, core))}
    return Built(manifest, timing, outcome.board_figures(manifest), engines, cores, answers)
