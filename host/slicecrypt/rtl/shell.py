"""The shell's layers around one core, as designs to simulate, synthesize or build."""

import shutil
from collections.abc import Iterable, Sequence
from dataclasses import replace
from pathlib import Path

from slicecrypt.device.link.commands import MOST_CORES
from slicecrypt.device.modes import mode_mask
from slicecrypt.rtl import selector
from slicecrypt.rtl.catalogue import Core
from slicecrypt.rtl.design import Design, Value, read_source, with_library
from slicecrypt.rtl.hdl import as_verilog
from slicecrypt.support.cache import cached, digest
from slicecrypt.support.errors import InputError, UnsupportedError
from slicecrypt.support.paths import HW, RTL

BOARD_TOP = HW / "boards" / "slicecrypt_board.v"
BLOCK_MODES = ("ecb", "cbc", "ctr")
STREAM_WIDTHS = (32, 64, 128)
MOST_KEY_SLOTS = 16


def require_aes(core: Core) -> None:
    if core.cipher != "aes":
        raise UnsupportedError(
            f"{core.name} is not AES and stays outside the shell: only check, synth and compare take it"
        )


def around(cores: Core | Sequence[Core], top: str, files: Iterable[Path] = (), **parameters: Value) -> Design:
    """`top`, with selectors that know only these cores. Its CORE, CORE_1, CORE_2 and so on name them.

    So a user's own core works like ours, and no change to another core changes this design.
    """
    alone, designs = [], []
    for core in [cores] if isinstance(cores, Core) else cores:
        require_aes(core)
        inner = as_verilog(core.slots_design)
        # A conversion to Verilog has one top, which must then serve both selectors.
        plain = core.design if inner == core.slots_design else inner
        alone.append(replace(core, top=plain.top, slots_top=inner.top, parameters=inner.parameters))
        designs += [inner, plain]
    selectors = {
        selector.SELECTOR: selector.selector(alone),
        selector.SLOTS_SELECTOR: selector.slots_selector(alone),
    }
    texts = {**selectors, selector.HEADER: selector.header(alone)}
    headers = [path for path in sorted((RTL / "include").glob("*.vh")) if path.name not in texts]

    def write(folder: Path) -> None:
        for name, text in texts.items():
            (folder / name).write_text(text, encoding="utf-8", newline="\n")
        for path in headers:
            shutil.copy(path, folder)

    folder = cached("selector", digest(*texts.values(), *map(read_source, headers)), write)
    core_files = dict.fromkeys(path for design in designs for path in design.files)
    sources = with_library(top, [*files, *(folder / name for name in selectors), *core_files])
    includes = dict.fromkeys((folder, *(path for design in designs for path in design.include_dirs)))
    keep = dict.fromkeys(module for design in designs for module in design.keep)
    names = {f"CORE_{n}" if n else "CORE": core.name for n, core in enumerate(alone)}
    return Design(top, sources, {**names, **parameters}, tuple(includes), _defines(designs), tuple(keep))


def _defines(designs: Iterable[Design]) -> dict[str, Value]:
    merged: dict[str, Value] = {}
    for design in designs:
        for name, value in design.defines.items():
            if merged.setdefault(name, value) != value:
                raise UnsupportedError(
                    f"two of the cores define {name} differently, so they can't share a design"
                )
    return merged


def engine_modes(mode: str | None = None) -> tuple[str, ...]:
    """The modes of the engine whose figures go with `mode`: ECB, CBC and CTR together, or another alone."""
    return BLOCK_MODES if mode in (None, *BLOCK_MODES) else (str(mode),)


def usual_stream_width(core: Core) -> int:
    """A 32-bit stream keeps up with a core that takes eight cycles a block or more."""
    return 32 if selector.block_cycles(core) >= 8 else 128


def engine_design(
    core: Core,
    modes: Iterable[str] = BLOCK_MODES,
    stream_width: int | None = None,
    key_slots: int | None = None,
) -> Design:
    """The core in slicecrypt_packets. By default it has one key slot, or the two that XTS needs."""
    modes = tuple(modes)
    fewest = 2 if "xts" in modes else 1
    if key_slots is not None and not fewest <= key_slots <= MOST_KEY_SLOTS:
        raise InputError(f"this engine takes {fewest} to {MOST_KEY_SLOTS} key slots, not {key_slots}")
    return around(
        core,
        "slicecrypt_packets",
        STREAM_WIDTH=stream_width or usual_stream_width(core),
        KEY_SLOTS=key_slots or fewest,
        MODES=mode_mask(modes),
    )


def peripheral_design(
    core: Core,
    modes: Iterable[str] = BLOCK_MODES,
    stream_width: int | None = None,
    key_slots: int | None = None,
) -> Design:
    """The core in slicecrypt_axil, with no benchmark, and with no stream ports unless they have a width."""
    modes = tuple(modes)
    if key_slots not in (None, held := 2 if "xts" in modes else 1):
        raise InputError(f"the peripheral's registers hold one key, or XTS's two: its key slots are {held}")
    stream = {"STREAM": 1, "STREAM_WIDTH": stream_width} if stream_width else {"STREAM": 0}
    return around(core, "slicecrypt_axil", (), BENCHMARK=0, MODES=mode_mask(modes), **stream)


WRAPPERS = {"engine": engine_design, "peripheral": peripheral_design}


def with_source_hash(design: Design) -> Design:
    """Sets SOURCE_HASH, which the identity registers give back, to a hash of all the rest."""
    return replace(
        design, parameters={**design.parameters, "SOURCE_HASH": int(design.fingerprint()[:16], 16)}
    )


def check_board_cores(cores: Sequence[Core]) -> None:
    names = [core.name for core in cores]
    if not 1 <= len(names) <= MOST_CORES:
        raise InputError(f"a board has 1 to {MOST_CORES} cores, not {len(names)}")
    if twice := [name for name in names if names.count(name) > 1]:
        raise InputError(f"{twice[0]} is named twice: a board has each core once")


def board_design(cores: Core | Sequence[Core], board: str, clock_hz: int, **parameters: Value) -> Design:
    """`slicecrypt_board`: all of a board but its clock source. `clock_hz` is the link's."""
    check_board_cores([cores] if isinstance(cores, Core) else cores)
    return with_source_hash(
        around(cores, BOARD_TOP.stem, [BOARD_TOP], BOARD=board, CLOCK_HZ=clock_hz, **parameters)
    )
