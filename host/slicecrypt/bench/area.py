"""The area and clock that go with a board's cycle counts: from the vendor's reports, or else estimated."""

from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path

from slicecrypt import route
from slicecrypt.bench.reported import Reported, from_builds, from_folder
from slicecrypt.device.identity import Identity
from slicecrypt.fpga import boards, clocking, manifest, tops
from slicecrypt.fpga.boards import BoardType
from slicecrypt.rtl import catalogue, shell
from slicecrypt.rtl.catalogue import Core
from slicecrypt.support import tools
from slicecrypt.support.errors import InputError
from slicecrypt.synth import Figures, synthesize


@dataclass(frozen=True)
class Areas:
    core: Figures | None
    with_engine: Figures | None
    notes: tuple[str, ...] = ()  #: what a reader must know of them, or why there are none
    whole_board: Figures | None = None  #: the bitstream's total, from which no figure is worked out


def areas(
    identity: Identity, core_files: Iterable[Path | str] = (), reports: Path | None = None, seeds: int = 0
) -> Areas:
    """For the core that the board names. Reports in `reports` that are not of it are an InputError.

    With `seeds`, the core is routed that many times on an XC7A35T, and no report is looked for.
    """
    cores = catalogue.load(core_files)
    board = None if identity.simulated else boards.load().get(identity.board)
    if seeds:
        if reports is not None:
            raise InputError("take the area from --route or from --reports, not from both")
        return _routed(identity, cores, board, seeds)
    found: Reported | None
    if reports is not None:
        found = from_folder(reports, identity, cores, board)
    else:
        try:
            found = from_builds(manifest.usual_places(), identity) if not identity.simulated else None
        except InputError as error:  # nobody asked for these reports, so the estimate can stand in
            estimate = _estimate(identity, cores, board)
            return replace(estimate, notes=(f"the build's reports were not used: {error}", *estimate.notes))
    if found and found.core:
        return Areas(found.core, None, found.notes, found.whole_board)
    estimate = _estimate(identity, cores, board)
    if found:
        return replace(estimate, notes=(*found.notes, *estimate.notes), whole_board=found.whole_board)
    return estimate


def _same_sources(identity: Identity, core: Core, board: BoardType) -> bool:
    with suppress(InputError):
        clock = clocking.solve(board, identity.clock_hz / 1e6)
        whole = tops.design(board, core, clock, identity.modes)
        return tops.source_hash(whole) == identity.source_hash
    return False


def _routed(identity: Identity, cores: Mapping[str, Core], board: BoardType | None, seeds: int) -> Areas:
    if identity.core not in cores:
        raise InputError(f"{identity.core} is not in the catalogue, so it can't be routed: give --core-file")
    core = cores[identity.core]
    notes = ["the route is on an XC7A35T -1 with the open tools, timed by slicecrypt and not by Vivado"]
    if board and not _same_sources(identity, core, board):
        notes.append(
            "the route is of the sources here, and the board's hash does not show them to be its own"
        )
    return Areas(route.route(core.design, seeds), synthesize(shell.engine_design(core)), tuple(notes))


def _estimate(identity: Identity, cores: Mapping[str, Core], board: BoardType | None) -> Areas:
    """From the sources here, for the board's own family."""
    core = cores.get(identity.core)
    if core is None:
        return Areas(
            None, None, (f"{identity.core} is not in the catalogue, so it has no area: give --core-file",)
        )
    if not tools.find("yosys"):
        return Areas(None, None, ("Yosys was not found, so there is no estimate of the area",))
    family, notes = board.family if board else "xc7", []
    if family != "xc7":
        notes.append(f"{family} has no clock model, so there is no Fmax and no Mbps per slice")
    if not identity.simulated and board is None:
        notes.append(f"the board {identity.board!r} is not in the list, so the estimate is for Artix-7")
    if board and not _same_sources(identity, core, board):
        notes.append(
            "the estimate is of the sources here, and the board's hash does not show them to be its own"
        )
    return Areas(synthesize(core.design, family), synthesize(shell.engine_design(core), family), tuple(notes))
