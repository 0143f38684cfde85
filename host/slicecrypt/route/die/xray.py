"""Project X-Ray's description of one die: its tiles, sites, wires and switches, with their delays.

Delays are of speed grade -1. Resistances are in ohms and capacitances in fF.
"""

import csv
import json
import re
from collections import defaultdict
from collections.abc import Iterator
from functools import cache, cached_property
from pathlib import Path
from typing import Any, NamedTuple

import yaml

from slicecrypt.route.die.corners import Delay
from slicecrypt.support.errors import ToolError, UnsupportedError

#: A tile's name and the name of a wire in it.
Wire = tuple[str, str]
REGION_ROWS = 50  #: of slices, in a clock region


class Driver(NamedTuple):
    """A switch or a site's pin, as it bears on timing."""

    delay: Delay
    ohms: float
    load_ff: float = 0
    buffered: bool = True


class Tile(NamedTuple):
    type: str
    grid_x: int
    grid_y: int
    sites: dict[str, str]  #: the type of each, by name


def coordinates(name: str) -> tuple[int, int]:
    """The X and Y in the name of a tile or a site."""
    x, y = re.findall(r"_X(\d+)Y(\d+)$", name)[0]
    return int(x), int(y)


def _driver(timing: dict[str, Any], buffered: bool = True) -> Driver:
    delay = Delay(*map(float, timing.get("delay") or ()))
    return Driver(delay, float(timing.get("res") or 0), float(timing.get("in_cap") or 0), buffered)


class TileType:
    def __init__(self, folder: Path, name: str) -> None:
        self._folder, self._name = folder, name
        self._data = _load(folder / f"tile_type_{name}.json")
        self.parasitics: dict[str, tuple[float, float]] = {
            wire: (float(rc["res"]), float(rc["cap"])) for wire, rc in self._data["wires"].items() if rc
        }

    @cached_property
    def switches(self) -> dict[tuple[str, str], Driver]:
        """By the wire that each drives and the wire that it reads."""
        found = {}
        for pip in self._data["pips"].values():
            buffered = not int(pip.get("is_pass_transistor") or 0)
            found[pip["dst_wire"], pip["src_wire"]] = _driver(pip["src_to_dst"], buffered)
            if pip["is_directional"] == "0":
                found[pip["src_wire"], pip["dst_wire"]] = _driver(pip["dst_to_src"], buffered)
        return found

    def _listed(self) -> Iterator[tuple[tuple[str, str], list[str]]]:
        """The switches that a bitstream has a say in, or that are fixed, each with its bits."""
        for kind in ("segbits", "ppips"):
            path = self._folder / f"{kind}_{self._name.lower()}.db"
            for line in path.read_text(encoding="ascii").splitlines() if path.is_file() else ():
                feature, *bits = line.split()
                driven, _, read = feature.partition(".")[2].partition(".")
                if (driven, read) in self.switches:
                    yield (driven, read), bits

    @cached_property
    def programmable(self) -> set[tuple[str, str]]:
        return {pair for pair, bits in self._listed() if any(bit[0].isdigit() for bit in bits)}

    @cached_property
    def at_rest(self) -> dict[str, str]:
        """What each wire is joined to while none of its configuration bits is set.

        A RAMB36 is two RAMB18s under other pin names, so those pins are left out.
        """
        idle = (
            pair
            for pair, bits in self._listed()
            if all(b[0] == "!" or b in ("always", "default") for b in bits)
        )
        return {driven: read for driven, read in idle if not re.search(r"FIFO36|FIFO18_(?!DO)", read)}

    @cached_property
    def pins(self) -> dict[tuple[str, str], dict[str, tuple[str, Driver]]]:
        """Each pin's wire and delay, by the site's type and its place in the tile, such as X1Y0."""
        return {
            (site["type"], site["name"]): {
                pin: (entry["wire"], _driver(entry)) for pin, entry in site["site_pins"].items() if entry
            }
            for site in self._data["sites"]
        }

    @cached_property
    def outputs(self) -> dict[str, tuple[tuple[str, str], str]]:
        """The site and pin that drive a wire."""
        return {
            entry["wire"]: ((site["type"], site["name"]), pin)
            for site in self._data["sites"]
            for pin, entry in site["site_pins"].items()
            if entry and "res" in entry
        }


class Die:
    def __init__(self, folder: Path, name: str) -> None:
        """`folder` is one family's, such as prjxray-db/artix7."""
        self.folder, self.name = folder, name
        self.tiles = {
            tile: Tile(entry["type"], entry["grid_x"], entry["grid_y"], entry["sites"])
            for tile, entry in _load(folder / name / "tilegrid.json").items()
        }
        self.at = {(tile.grid_x, tile.grid_y): name for name, tile in self.tiles.items()}
        self._types: dict[str, TileType] = {}
        self._places: dict[str, dict[tuple[str, str], str]] = {}

    def type_of(self, tile: str) -> TileType:
        name = self.tiles[tile].type
        if name not in self._types:
            self._types[name] = TileType(self.folder, name)
        return self._types[name]

    def sites(self, tile: str) -> dict[tuple[str, str], str]:
        """The tile's sites by their keys in `TileType.pins`."""
        if tile not in self._places:
            self._places[tile] = found = {}
            sites = self.tiles[tile].sites
            for site, kind in sites.items():
                kin = [coordinates(other) for other in sites if other.split("_X")[0] == site.split("_X")[0]]
                x, y = coordinates(site)
                found[kind, f"X{x - min(x for x, _ in kin)}Y{y - min(y for _, y in kin)}"] = site
        return self._places[tile]

    @cached_property
    def _spine(self) -> int:
        """The column of the grid that carries the global clocks."""
        return next((tile.grid_x for tile in self.tiles.values() if tile.type.startswith("CLK_HROW")), 0)

    def clock_region(self, tile: str) -> tuple[int, int]:
        """The side and the row of the clock region that holds a tile of slices or block RAM."""
        return int(self.tiles[tile].grid_x > self._spine), coordinates(tile)[1] // REGION_ROWS

    @cached_property
    def _joins(self) -> dict[tuple[str, str], list[tuple[int, int, str, str]]]:
        joins = defaultdict(list)
        for rule in _load(self.folder / self.name / "tileconn.json"):
            (dx, dy), (here, there) = rule["grid_deltas"], rule["tile_types"]
            for near, far in rule["wire_pairs"]:
                joins[here, near].append((dx, dy, there, far))
                joins[there, far].append((-dx, -dy, here, near))
        return joins

    def node(self, wire: Wire) -> list[Wire]:
        """All the wires that are one piece of metal with this one."""
        found, seen = [wire], {wire}
        for name, local in found:  # grows as it goes
            tile = self.tiles[name]
            for dx, dy, kind, far in self._joins.get((tile.type, local), ()):
                other = self.at.get((tile.grid_x + dx, tile.grid_y + dy))
                if other and self.tiles[other].type == kind and (other, far) not in seen:
                    seen.add((other, far))
                    found.append((other, far))
        return found


def family(part: str) -> str:
    families = {"xc7a": "artix7", "xc7s": "spartan7", "xc7k": "kintex7", "xc7z": "zynq7"}
    if part[:4] not in families:
        raise UnsupportedError(f"the open tools are for 7-series parts, and {part} is not one")
    return families[part[:4]]


def plain_part(part: str) -> str:
    """The database has no industrial or low-power grades. They are the same die, with the same bitstream."""
    return re.sub(r"(?<=\d)ti(?=[a-z]{3}\d)", "t", part).removesuffix("L")


@cache
def die(database: Path, part: str) -> Die:
    folder = database / family(part)
    parts, devices = (_load(folder / "mapping" / name) for name in ("parts.yaml", "devices.yaml"))
    if plain_part(part) not in parts:
        raise UnsupportedError(f"Project X-Ray's database at {folder} does not have the part {part}")
    return Die(folder, devices[parts[plain_part(part)]["device"]]["fabric"])


def package_pins(database: Path, part: str) -> dict[str, tuple[str, str]]:
    """The tile and site of each of the package's pins."""
    with open(database / family(part) / plain_part(part) / "package_pins.csv", encoding="ascii") as file:
        return {row["pin"]: (row["tile"], row["site"]) for row in csv.DictReader(file)}


def _load(path: Path) -> Any:
    try:
        return (json.loads if path.suffix == ".json" else yaml.safe_load)(path.read_bytes())
    except (OSError, ValueError, yaml.YAMLError) as error:
        reason = error.strerror if isinstance(error, OSError) else "it is damaged"
        raise ToolError(f"can't read {path}, of Project X-Ray's database: {reason}") from error
