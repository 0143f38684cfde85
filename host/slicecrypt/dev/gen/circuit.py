"""Circuits of two-input gates: built with shared sums, ordered by level, and cut into pipeline stages."""

import itertools
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import cache

from slicecrypt.dev.gen.gf2 import Affine


@dataclass(frozen=True)
class Gate:
    name: str
    operator: str  #: `^` or `&`
    inputs: tuple[str, str]


@dataclass
class Circuit:
    """Components in series. Signals are names, and a word is a list of them with bit 0 first."""

    inputs: list[str]
    outputs: list[str] = field(default_factory=list)
    inverted: int = 0  #: a mask of the outputs that leave through an inverter
    components: list[tuple[str, list[Gate]]] = field(default_factory=list)
    _depth: Counter[str] = field(default_factory=Counter)
    _made: dict[tuple[str, ...], str] = field(default_factory=dict)

    def begin(self, title: str) -> None:
        """The gates that follow belong to a new component."""
        self.components.append((title, []))

    def gate(self, a: str, operator: str, b: str) -> str:
        key = (operator, *sorted((a, b)))
        if key not in self._made:
            name = self._made[key] = f"g{len(self._made)}"
            self.components[-1][1].append(Gate(name, operator, (a, b)))
            self._depth[name] = 1 + max(self._depth[a], self._depth[b])
        return self._made[key]

    def sums(self, rows: Iterable[Iterable[str]]) -> list[str]:
        """The sum of each row. The pair that most rows have is added first, as Paar proposed."""
        left = [list(row) for row in rows]
        while pairs := Counter(pair for row in left for pair in itertools.combinations(sorted(row), 2)):
            a, b = min(pairs, key=lambda p: (-pairs[p], max(self._depth[p[0]], self._depth[p[1]]), p))
            total = self.gate(a, "^", b)
            for row in left:
                if a in row and b in row:
                    row[:] = [total, *(term for term in row if term not in (a, b))]
        return [row[0] for row in left]

    def linear(self, matrix: Affine, word: Sequence[str]) -> list[str]:
        """A square matrix times a word. Its constant is left to the caller."""
        return self.sums([word[j] for j in matrix.row(i)] for i in range(len(word)))

    @property
    def size(self) -> int:
        return len(self._made)

    @property
    def depth(self) -> int:
        return max(self._depth.values())


@dataclass(frozen=True)
class Level:
    """Gates that do not depend on one another. A pipeline may be cut after any level."""

    title: str  #: of the component that starts here, if one does
    gates: tuple[Gate, ...]
    live: tuple[str, ...]  #: the signals that a cut after this level has to register
    ends_component: bool


def levels(circuit: Circuit) -> list[Level]:
    """Each component's gates, every one as late as it can be, so that few signals are live."""
    found: list[Level] = []
    live = set(circuit.outputs)
    for title, gates in reversed(circuit.components):
        waiting = list(gates)
        while waiting:
            needed = {name for gate in waiting for name in gate.inputs}
            last = tuple(gate for gate in waiting if gate.name not in needed)
            ends_component = len(waiting) == len(gates)
            waiting = [gate for gate in waiting if gate not in last]
            names = tuple(sorted(live, key=lambda name: (name[0], int(name[1:]))))
            found.append(Level("" if waiting else title, last, names, ends_component))
            live = live - {gate.name for gate in last} | {name for gate in last for name in gate.inputs}
    return found[::-1]


def depth(stage: Iterable[Level]) -> int:
    """The most gates on a path through these levels."""
    arrival: Counter[str] = Counter()
    for level in stage:
        for gate in level.gates:
            arrival[gate.name] = 1 + max(arrival[name] for name in gate.inputs)
    return max(arrival.values())


def best_cuts(order: Sequence[Level], stages: int, *, at_gates: bool) -> tuple[int, ...]:
    """The levels to cut after: for the shallowest worst stage, and then for the fewest register bits."""

    @cache
    def stage_depth(after: int, last: int) -> int:
        return depth(order[after + 1 : last + 1])

    def cost(cuts: tuple[int, ...]) -> tuple[int, int]:
        worst = max(itertools.starmap(stage_depth, itertools.pairwise((-1, *cuts, len(order) - 1))))
        return worst, sum(len(order[cut].live) for cut in cuts)

    places = [n for n, level in enumerate(order[:-1]) if at_gates or level.ends_component]
    return min(itertools.combinations(places, stages - 1), key=cost)
