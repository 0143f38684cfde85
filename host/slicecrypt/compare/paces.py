"""A core's cycle counts: from hw/cycles.json while its sources are as they were, and else from simulation."""

import json
from collections.abc import Iterable
from dataclasses import asdict, astuple, dataclass
from functools import cached_property
from pathlib import Path
from typing import Literal

import msgspec
from filelock import FileLock

from slicecrypt.bench import simulated_cycles
from slicecrypt.check import check
from slicecrypt.compare.results import Pace
from slicecrypt.device.modes import ALL_MODES
from slicecrypt.route.saved import design_hash
from slicecrypt.rtl import shell
from slicecrypt.rtl.catalogue import Core
from slicecrypt.support import atomic
from slicecrypt.support.cache import digest
from slicecrypt.support.errors import InputError
from slicecrypt.support.paths import HW, cache_dir
from slicecrypt.support.textfile import MIB, read_text

PATH = HW / "cycles.json"


@dataclass(frozen=True)
class _Entry:
    design_hash: str
    paces: list[tuple[str, str, int, float, int, int]]  #: the fields of Pace


@dataclass(frozen=True)
class _File:
    format_version: Literal[1]
    designs: dict[str, _Entry]


@dataclass(frozen=True)
class Paces:
    path: Path = PATH

    def at_ports(self, core: Core) -> list[Pace]:
        """A core that fails the contract test has none: that is a CheckError."""
        return self.saved(core, through_engine=False) or _checked(core)

    def through_engine(self, core: Core, mode: str | None = None) -> list[Pace]:
        """They include ECB, CBC and CTR, or `mode` where that is another."""
        return self.saved(core, through_engine=True) or _simulated(core, shell.engine_modes(mode))

    def saved(self, core: Core, through_engine: bool) -> list[Pace]:
        entry = self._entries.get(_name(core, through_engine)) if core.builtin else None
        current = entry and entry.design_hash == _hash(core, through_engine)
        return [Pace(*fields) for fields in entry.paces] if entry and current else []

    def measure_and_save(self, core: Core, through_engine: bool) -> list[Pace]:
        """Through the engine they are of every mode."""
        source = _hash(core, through_engine)
        paces = _simulated(core, ALL_MODES) if through_engine else _checked(core)
        with FileLock(cache_dir() / "saved-figures.lock"):  # several runs may share the work
            self._write(
                Paces(self.path)._entries
                | {_name(core, through_engine): _Entry(source, list(map(astuple, paces)))}
            )
        return paces

    def _write(self, entries: dict[str, _Entry]) -> None:
        lines = ",\n".join(
            f"{json.dumps(name)}: {json.dumps(asdict(entry), separators=(',', ':'))}"
            for name, entry in sorted(entries.items())
        )
        atomic.write_all({self.path: f'{{"format_version": 1, "designs": {{\n{lines}\n}}}}\n'.encode()})

    @cached_property
    def _entries(self) -> dict[str, _Entry]:
        if not self.path.exists():
            return {}
        try:
            return msgspec.json.decode(read_text(self.path, 16 * MIB, "file of cycles"), type=_File).designs
        except msgspec.DecodeError as error:
            raise InputError(
                f"{self.path} is damaged: restore it, or delete it and run `make compare`"
            ) from error


def _name(core: Core, through_engine: bool) -> str:
    return f"{core.name} engine" if through_engine else core.name


def _hash(core: Core, through_engine: bool) -> str:
    design = shell.engine_design(core, ALL_MODES) if through_engine else core.design
    claims = core.width, core.decrypt, core.key_bits, core.in_flight, core.key_slots, core.mixes_slots
    return digest(design_hash(design), repr(claims))[:16]


def _checked(core: Core) -> list[Pace]:
    return [Pace(mode="core", **asdict(timing)) for timing in check(core).timings]


def _simulated(core: Core, modes: Iterable[str]) -> list[Pace]:
    return [Pace(**asdict(cycles)) for cycles in simulated_cycles(core, modes)]
