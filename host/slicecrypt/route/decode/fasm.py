"""FASM: a bitstream as a list of named features."""

import re
from collections import defaultdict

#: By tile, the value of each feature that is set, such as `SLICEL_X0.ALUT.INIT`.
Features = dict[str, dict[str, int]]

_LINE = re.compile(
    r"^(\w+)\.([\w.]+)(?:\[(?:\d+:)?(\d+)\])?(?: *= *(?:\d*'([bdh]))?([0-9a-fA-F_]+))?", re.MULTILINE
)


def parse(text: str) -> Features:
    tiles: Features = defaultdict(dict)
    for tile, name, low, base, digits in _LINE.findall(text):
        if value := int(digits or "1", {"b": 2, "h": 16}.get(base, 10)) << int(low or 0):
            tiles[tile][name] = tiles[tile].get(name, 0) | value
    return dict(tiles)
