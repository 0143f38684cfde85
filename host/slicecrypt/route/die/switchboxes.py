"""The die's general routing as a graph for rewire.cpp: every switch box, and the metal between them."""

import json
from array import array
from collections.abc import Iterator
from pathlib import Path

from slicecrypt.route.die.corners import NS_PER_OHM_FF
from slicecrypt.route.die.xray import Die, Wire, coordinates
from slicecrypt.support.cache import cached, digest

KINDS = ("INT_L", "INT_R")


class SwitchBoxes:
    """A node is one piece of metal. The file `path` has the node of each box's wires, then each node's RC."""

    def __init__(self, die: Die) -> None:
        self._die = die
        self.tiles = [name for name, tile in die.tiles.items() if tile.type in KINDS]
        self._numbers = {name: number for number, name in enumerate(self.tiles)}
        self._samples = [next(name for name in self.tiles if die.tiles[name].type == kind) for kind in KINDS]
        #: For each kind of box, the wire that each switch drives and the wire that it reads.
        self.switches = [self._usable(sample) for sample in self._samples]
        names = [sorted({wire for pair in pairs for wire in pair}) for pairs in self.switches]
        self._wires = [{wire: number for number, wire in enumerate(kind)} for kind in names]
        self._stride = max(map(len, names))
        key = digest(json.dumps([self.tiles, names]), (die.folder / die.name / "tileconn.json").read_bytes())
        self.path = cached("switch-boxes", key, self._write) / "nodes.bin"
        self._nodes = array("i")
        with open(self.path, "rb") as file:
            self._nodes.fromfile(file, len(self.tiles) * self._stride)

    def _usable(self, tile: str) -> list[tuple[str, str]]:
        kind = self._die.type_of(tile)
        pairs = sorted({*kind.programmable, *kind.at_rest.items()})
        return [
            pair for pair in pairs if not any(word in pair[1] for word in ("GCLK", "GND_WIRE", "VCC_WIRE"))
        ]

    def kind(self, tile: str) -> int:
        return KINDS.index(self._die.tiles[tile].type)

    def _index(self, wire: Wire) -> int | None:
        tile, name = wire
        if tile not in self._numbers or (local := self._wires[self.kind(tile)].get(name)) is None:
            return None
        return self._numbers[tile] * self._stride + local

    def node(self, wire: Wire) -> int | None:
        """None for a wire that is not of the general routing."""
        index = self._index(wire)
        return None if index is None else self._nodes[index]

    def _write(self, folder: Path) -> None:
        nodes, parasitics = array("i", [-1]) * (len(self.tiles) * self._stride), array("f")
        for number, tile in enumerate(self.tiles):
            for name, local in self._wires[self.kind(tile)].items():
                if nodes[number * self._stride + local] >= 0:
                    continue
                ohms = load_ff = 0.0
                for wire in self._die.node((tile, name)):
                    if (index := self._index(wire)) is not None:
                        nodes[index] = len(parasitics) // 2
                    if found := self._die.type_of(wire[0]).parasitics.get(wire[1]):
                        ohms, load_ff = ohms + found[0], load_ff + found[1]
                parasitics.extend((ohms, load_ff))
        (folder / "nodes.bin").write_bytes(nodes.tobytes() + parasitics.tobytes())

    def rows(self) -> Iterator[tuple[float, ...]]:
        yield NS_PER_OHM_FF, self._stride, len(self.tiles)
        yield from ((self.kind(tile), *coordinates(tile)) for tile in self.tiles)
        for sample, pairs, wires in zip(self._samples, self.switches, self._wires, strict=True):
            timing = self._die.type_of(sample).switches
            yield (len(pairs),)
            for driven, read in pairs:
                switch = timing[driven, read]
                yield wires[driven], wires[read], *switch.delay.of_data(), switch.ohms, switch.load_ff
