"""The area and clock that go with a board's cycle counts: a vendor's reports, or the published figures."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import partial

from slicecrypt.bench.reported import Reported, VendorRun, from_builds, from_folder
from slicecrypt.device.identity import Identity
from slicecrypt.fpga import boards, clocking, manifest, tops
from slicecrypt.fpga.boards import BoardType
from slicecrypt.route.published import Lookup
from slicecrypt.rtl import catalogue, shell
from slicecrypt.rtl.catalogue import Core
from slicecrypt.support import tools
from slicecrypt.support.errors import InputError, ToolError
from slicecrypt.support.paths import Paths
from slicecrypt.synth import Figures


@dataclass(frozen=True)
class Areas:
    """Of one core."""

    core: Figures | None = None
    #: The core with its engine, by the modes that the engine is built for.
    engines: Mapping[tuple[str, ...], Figures | None] = field(default_factory=dict)
    notes: tuple[str, ...] = ()  #: what a reader must know of them, or why there are none
    on_board: Figures | None = None  #: the core and its engine, as placed in the board's bitstream
    whole_board: Figures | None = None  #: the bitstream's total, from which no figure is worked out

    @property
    def with_engine(self) -> Figures | None:
        """For the first mode that was measured."""
        return next(iter(self.engines.values()), None)

    def engine(self, mode: str) -> Figures | None:
        return self.engines.get(shell.engine_modes(mode))


def areas(
    identity: Identity,
    core_files: Paths = (),
    reports: VendorRun | None = None,
    lookup: Lookup | None = None,
    modes: Iterable[str] = ("ctr",),
    board_cores: Sequence[str] = (),
) -> Areas:
    """For the core that the board names. Reports in `reports` that are not of it are an InputError.

    No report is looked for if `lookup` asks for a route or for the estimate. `board_cores` are all that
    the board holds.
    """
    cores, lookup = catalogue.load(core_files), lookup or Lookup()
    board = None if identity.simulated else boards.load().get(identity.board)
    found, notes = None, []
    if reports is not None:
        if lookup.seeds or lookup.estimate:
            raise InputError("take the area from --reports, or from --route or --estimate, not from both")
        found = from_folder(reports, identity, cores, board)
    elif not (identity.simulated or lookup.seeds or lookup.estimate):
        try:
            found = from_builds(manifest.usual_places(), identity)
        except InputError as error:  # nobody asked for these reports, so other figures can stand in
            notes.append(f"the build's reports were not used: {error}")
    found = found or Reported("", ())
    notes += found.notes
    core = cores.get(identity.core)
    if core is None and lookup.seeds:
        raise InputError(f"{identity.core} is not in the catalogue, so it can't be routed: give --core-file")
    if core is None:
        notes.append(
            f"{identity.core} is not in the catalogue, so it has no published area: give --core-file"
        )
        return Areas(found.core, {}, tuple(notes), found.on_board, found.whole_board)
    if not lookup.seeds:  # the slices of the board's own family, or of a vendor's run on a virtual board
        reported = found.core or found.with_engine
        lookup = replace(lookup, family=board.family if board else reported.family if reported else "xc7")

    def ours(figures: Callable[[], Figures]) -> Figures | None:
        try:
            return figures()
        except ToolError:
            if lookup.seeds or tools.find("yosys"):
                raise
            notes.append("an area that is not saved needs Yosys, which was not found")
            return None

    alone = found.core or ours(partial(lookup.core, core))
    builds = {shell.engine_modes(mode): mode for mode in modes}
    engines = {b: found.with_engine or ours(partial(lookup.engine, core, mode)) for b, mode in builds.items()}
    held = [cores.get(name, core) for name in board_cores] or [core]
    notes += _caveats(identity, held, board, lookup.family)
    return Areas(alone, engines, tuple(dict.fromkeys(notes)), found.on_board, found.whole_board)


def _caveats(
    identity: Identity, cores: Sequence[Core], board: BoardType | None, family: str
) -> Iterable[str]:
    if family != "xc7":
        yield f"{family} has no clock model, so an estimate has no Fmax and no Mbps per slice"
    if not identity.simulated and board is None:
        yield f"the board {identity.board!r} is not in the list, so its figures are for Artix-7"
    if board and not _same_sources(identity, cores, board):
        yield "our figures are of the sources here, and the board's hash does not show them to be its own"


def _same_sources(identity: Identity, cores: Sequence[Core], board: BoardType) -> bool:
    with suppress(InputError):
        clock = clocking.solve(board, identity.clock_hz / 1e6)
        whole = tops.design(board, cores, clock, identity.modes)
        return tops.source_hash(whole) == identity.source_hash
    return False
