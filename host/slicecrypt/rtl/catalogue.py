"""The list of cipher cores: hw/catalogue/*.toml, and users' own files of the same form."""

import os
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any

from slicecrypt.device.registers import KEY_BITS
from slicecrypt.rtl.design import COMMENT, IDENTIFIER, Design, Value, read_source, with_library
from slicecrypt.support.errors import InputError, unknown_name
from slicecrypt.support.paths import HW, RTL, Paths, as_paths
from slicecrypt.support.textfile import MIB, printable, read_toml

NAME_BYTES = 24  #: the room for a core's name in the identity registers
MAX_IN_FLIGHT = 120
KEY_SLOTS = (1, 2, 4, 8, 16)
STYLES = ("T-table", "composite field", "LUT table")  #: how a core works out its S-boxes
BOUNDS = ("cycles_per_block", "latency", "key_setup")


@dataclass(frozen=True)
class Core:
    """One catalogue entry. docs/core-interface.md explains each key."""

    name: str
    top: str
    width: int
    files: tuple[Path, ...] = ()  #: as listed; `design.files` is complete
    parameters: Mapping[str, Value] = field(default_factory=dict)
    defines: Mapping[str, Value] = field(default_factory=dict)
    include_dirs: tuple[Path, ...] = ()
    keep: tuple[str, ...] = ()
    decrypt: bool = False
    key_bits: tuple[int, ...] = (128,)
    in_flight: int = 1
    cipher: str = "aes"
    summary: str = ""
    source: str = ""
    #: For each of BOUNDS that the entry gives, the most cycles allowed, by key bits.
    bounds: Mapping[str, Mapping[int, float]] = field(default_factory=dict)
    family: str = ""  #: the stem of the file that lists it
    builtin: bool = False
    key_slots: int = 1
    mixes_slots: bool = False
    bursts: bool = False
    slots_top: str = ""  #: empty where it is `top`
    recommended: bool = False
    style: str = ""  #: one of STYLES, or empty where the entry names none

    @property
    def block_bits(self) -> int:
        return 128 if self.cipher == "aes" else 64

    @cached_property
    def design(self) -> Design:
        """The core alone."""
        return self._design(self.top)

    @cached_property
    def slots_design(self) -> Design:
        """The core alone, with all its key slots. If it has more than one, it has the port `key_slot`."""
        return self._design(self.slots_top or self.top)

    @property
    def top_has_slots(self) -> bool:
        """Whether `top` itself holds all the key slots, and there are several."""
        return self.key_slots > 1 and self.slots_top in ("", self.top)

    @cached_property
    def top_has_slot_port(self) -> bool:
        """Whether `top` has the port `key_slot`. Some of our modules have it even when built for one key."""
        ours = [path for path in self.design.files if path.stem == self.top and path.is_relative_to(RTL)]
        return self.top_has_slots or any("key_slot," in COMMENT.sub("", read_source(path)) for path in ours)

    def _design(self, top: str) -> Design:
        files = with_library(top, self.files)
        return Design(top, files, self.parameters, self.include_dirs, self.defines, self.keep)


def load(core_files: Paths = ()) -> dict[str, Core]:
    """Every core by name: slicecrypt's own, then those in `core_files`."""
    listed = [(path, True) for path in sorted((HW / "catalogue").glob("*.toml"))]
    listed += [(path, False) for path in as_paths(core_files)]
    cores: dict[str, Core] = {}
    for path, builtin in listed:
        for core in _read(path, builtin):
            if cores.setdefault(core.name, core) != core:
                raise InputError(f"{path}: there is already a core named {core.name!r}; choose another name")
    return cores


def find(name: Core | str, core_files: Paths = ()) -> Core:
    """One core, or an InputError that offers the nearest name. A Core stands for itself."""
    if isinstance(name, Core):
        return name
    if not isinstance(name, str):
        raise InputError(f"a core is given by its name or as a Core, not as a {type(name).__name__}")
    cores = load(core_files)
    if name not in cores:
        raise unknown_name("core", name, cores)
    return cores[name]


#: The key sizes and word widths of each cipher.
_CIPHERS = {"aes": (KEY_BITS, (8, 16, 32, 64, 128)), "puffin2": ((80,), (4, 8, 16, 32, 64))}
_TYPES: dict[str, type | tuple[type, ...]] = {
    **dict.fromkeys(("top", "slots_top", "cipher", "summary", "source", "style"), str),
    **dict.fromkeys(("width", "in_flight", "key_slots"), int),
    **dict.fromkeys(("files", "include_dirs", "keep", "key_bits"), list),
    **dict.fromkeys(("parameters", "defines"), dict),
    **dict.fromkeys(BOUNDS, (int, float, list)),
    **dict.fromkeys(("decrypt", "bursts", "mixes_slots", "recommended"), bool),
}


def _read(path: Path, builtin: bool) -> Iterator[Core]:
    tables = read_toml(path, MIB, "core file")
    for name, table in tables.items():
        if not isinstance(table, dict):
            raise InputError(f"{path}: {name!r} stands outside a table; start each core with [its_name]")
    defaults = tables.pop("defaults", {})
    if not tables:
        raise InputError(f"{path} lists no core; start each core with [its_name]")
    for name, table in tables.items():
        try:
            yield _entry(name, {**defaults, **table}, path.resolve(), builtin)
        except InputError as error:
            raise InputError(f"{path}: [{printable(name)}]: {error}") from error


def _need(holds: object, message: str) -> None:
    if not holds:
        raise InputError(message)


def _upgrade(table: dict[str, Any]) -> None:
    """A core file of version 0.1 may name one of two modules that are now their `top` with KEY_SLOTS set."""
    for key in ("top", "slots_top"):
        slots = {"slicecrypt_ring128_slots": 4, "slicecrypt_duo32_slots": 2}.get(table.get(key, ""))
        if slots and not table.get("files"):
            table[key] = table[key].removesuffix("_slots")
            table["parameters"] = {"KEY_SLOTS": slots, **table.get("parameters", {})}


def _entry(name: str, table: dict[str, Any], path: Path, builtin: bool) -> Core:
    _need(
        IDENTIFIER.fullmatch(name) and len(name) <= NAME_BYTES,
        f"a core's name is up to {NAME_BYTES} letters, digits and underscores",
    )
    for key, value in table.items():
        if key not in _TYPES:
            raise unknown_name("key", key, _TYPES)
        fits = isinstance(value, _TYPES[key]) and isinstance(value, bool) == (_TYPES[key] is bool)
        _need(fits, f"{key} can't be {value!r}")
    for key in ("summary", "source"):  # these reach terminals
        table[key] = printable(table.get(key, ""))
    _need(table.get("style", STYLES[0]) in STYLES, f"style is one of {STYLES}")
    _upgrade(table)
    for key in ("top", "width"):
        _need(key in table, f"{key} is missing")
    for key in ("files", "include_dirs", "keep"):
        _need(
            all(isinstance(item, str) and item.isprintable() for item in table.get(key, ())),
            f"{key} must be a list of printable strings; write paths with / or in single quotes",
        )
    settings = [*table.get("parameters", {}).items(), *table.get("defines", {}).items()]
    for key, value in settings:
        _need(isinstance(value, int | str), f"{key!r} must be a whole number or a string")
    tops = [table[key] for key in ("top", "slots_top") if key in table]
    for word in (*tops, *table.get("keep", ()), *(key for key, _ in settings)):
        _need(IDENTIFIER.fullmatch(word), f"{word!r} is not a Verilog identifier")

    _need(table.get("cipher", "aes") in _CIPHERS, "cipher is 'aes' or 'puffin2'")
    offered, widths = _CIPHERS[table.get("cipher", "aes")]
    sizes = table.setdefault("key_bits", [offered[0]])
    _need(sizes and sizes == [n for n in offered if n in sizes], f"key_bits takes {offered}, in that order")
    _need(table["width"] in widths, f"width is one of {widths}")
    _need(1 <= table.get("in_flight", 1) <= MAX_IN_FLIGHT, f"in_flight is 1 to {MAX_IN_FLIGHT}")
    _need(builtin or table.get("files") or all(map(with_library, tops)), "files is missing")
    _need(table.get("key_slots", 1) in KEY_SLOTS, f"key_slots is one of {KEY_SLOTS}")
    for key in ("mixes_slots", "slots_top"):
        _need(table.get("key_slots", 1) > 1 or not table.get(key), f"{key} needs key_slots of 2 or more")

    table.setdefault("bursts", not builtin and table.get("in_flight", 1) > 1)

    bounds = {}
    for key in BOUNDS:
        if (given := table.pop(key, None)) is not None:
            counts = given if isinstance(given, list) else [given] * len(sizes)
            _need(
                len(counts) == len(sizes) and all(isinstance(n, int | float) and 0 < n < 1e9 for n in counts),
                f"{key} is one positive number, or one for each key size",
            )
            bounds[key] = dict(zip(sizes, counts, strict=True))
    for key, exists in (("files", os.path.isfile), ("include_dirs", os.path.isdir)):
        table[key] = [(path.parent / item).resolve() for item in table.get(key, ())]
        for item in table[key]:
            _need(exists(item), f"{item} does not exist")
    fields: dict[str, Any] = {key: tuple(v) if isinstance(v, list) else v for key, v in table.items()}
    return Core(name=name, bounds=bounds, family=path.stem, builtin=builtin, **fields)
