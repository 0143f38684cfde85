"""A netlist and its properties as an and-inverter graph, which is what ABC reads.

A literal is twice a node's number, plus one if it is inverted. Node 0 is false.
"""

from collections.abc import Iterable, Sequence
from functools import reduce

from slicecrypt.synth.netlist import Bit, Cell, Netlist

FALSE, TRUE = 0, 1
#: Cells whose output bit n depends only on bit n of their data inputs. To split them in Yosys is slow.
BITWISE = ("$dff", "$mux", "$not", "$and", "$or", "$xor")
TO_GATES = (
    "memory_map",
    "opt_expr t:$mul t:$div t:$mod",
    "opt_expr -keepdc",
    "wreduce -keepdc",
    "opt_clean",
    "techmap t:* " + " ".join(f"t:{kind} %d" for kind in BITWISE),
)


def operands(cell: Cell, bit: Bit) -> dict[str, Bit]:
    """The inputs of a gate or a BITWISE cell that make one bit of its output."""
    (outputs,) = cell.outputs.values()
    n = outputs.index(bit)
    found = {}
    for pin, bits in cell.inputs.items():
        repeats = pin in ("S", "CLK") or cell.flag(f"{pin}_SIGNED")
        found[pin] = bits[n] if n < len(bits) else bits[-1] if repeats else "0"
    return found


class Graph:
    def __init__(self) -> None:
        self.gates: dict[int, tuple[int, int]] = {}
        self.next: dict[int, int] = {}  #: each latch's input. All latches start at 0
        self._known: dict[tuple[int, int], int] = {}
        self._last = 0

    def free(self) -> int:
        """A new input, which takes any value in each cycle."""
        self._last += 2
        return self._last

    def latch(self, next_value: int = FALSE) -> int:
        literal = self.free()
        self.next[literal] = next_value
        return literal

    def both(self, a: int, b: int) -> int:
        a, b = sorted((a, b))
        if a == FALSE or a == b ^ 1:
            return FALSE
        if a in (TRUE, b):
            return b
        if (a, b) not in self._known:
            self._known[a, b] = gate = self.free()
            self.gates[gate] = a, b
        return self._known[a, b]

    def all(self, literals: Iterable[int]) -> int:
        return reduce(self.both, literals, TRUE)

    def choose(self, select: int, high: int, low: int) -> int:
        if high == low:
            return low
        return self.both(self.both(select, high) ^ 1, self.both(select ^ 1, low) ^ 1) ^ 1

    def so_far(self, literal: int) -> int:
        """True while `literal` was true in every earlier cycle."""
        failed = self.latch()
        self.next[failed] = self.both(failed ^ 1, literal) ^ 1
        return failed ^ 1

    def cone(self, outputs: Iterable[int]) -> list[int]:
        """The nodes that the outputs depend on, each gate after its inputs."""
        found, pending = {FALSE}, list(outputs)
        while pending:
            if (node := pending.pop() & ~1) not in found:
                found.add(node)
                pending.extend((self.next[node],) if node in self.next else self.gates.get(node, ()))
        return sorted(found - {FALSE})

    def aiger(self, outputs: Sequence[int], also: Sequence[int] = ()) -> bytes:
        """The outputs' cone, with these inputs even if it has no need of them, in the binary AIGER format."""
        nodes = self.cone([*outputs, *also, self.latch()])  # ABC refuses a graph with no latch
        inputs = [n for n in nodes if n not in self.next and n not in self.gates]
        latches, gates = ([n for n in nodes if n in kind] for kind in (self.next, self.gates))
        numbers = {node: 2 * n for n, node in enumerate([FALSE, *inputs, *latches, *gates])}

        def number(literal: int) -> int:
            return numbers[literal & ~1] | literal & 1

        lines = [f"aig {len(nodes)} {len(inputs)} {len(latches)} {len(outputs)} {len(gates)}"]
        lines += (str(number(literal)) for literal in (*map(self.next.get, latches), *outputs))
        data = bytearray("".join(f"{line}\n" for line in lines).encode())
        for gate in gates:
            low, high = sorted(map(number, self.gates[gate]))
            for delta in (numbers[gate] - high, high - low):
                while delta > 0x7F:
                    data.append(delta & 0x7F | 0x80)
                    delta >>= 7
                data.append(delta)
        return bytes(data)


class Model(Graph):
    """One step is one clock cycle. A register with no initial value starts at any value, and so does
    every register with `any_state`. An `x` is any value, anew in each cycle.
    """

    def __init__(self, netlist: Netlist, *, any_state: bool = False) -> None:
        super().__init__()
        self.first_cycle = self.latch(TRUE) ^ 1
        self._netlist = netlist
        self._literals: dict[Bit, int] = {"0": FALSE, "1": TRUE}
        self._literals |= {bit: self.free() for bits in netlist.inputs.values() for bit in bits}
        self._initial = {} if any_state else _initial_values(netlist)
        self._open: list[tuple[int, Bit]] = []
        clocks = {(c.inputs["CLK"][0], c.flag("CLK_POLARITY")) for c in netlist.cells if c.type == "$dff"}
        if len(clocks) > 1:
            raise ValueError(f"{netlist.top} has more than one clock")
        self.asserts = {name: self.both(on, holds ^ 1) ^ 1 for name, on, holds in self._checks("$assert")}
        self.covers = {name: self.both(on, holds) for name, on, holds in self._checks("$cover")}
        assumed = self.all(self.both(on, holds ^ 1) ^ 1 for _, on, holds in self._checks("$assume"))
        self.legal = self.both(assumed, self.so_far(assumed))  #: every assumption has held, up to now
        while self._open:
            latch, bit = self._open.pop()
            self.next[latch] = self.literal(bit)

    def _checks(self, kind: str) -> list[tuple[str, int, int]]:
        cells = [cell for cell in self._netlist.cells if cell.type == kind]
        return [(c.name, self.literal(c.inputs["EN"][0]), self.literal(c.inputs["A"][0])) for c in cells]

    def literal(self, bit: Bit) -> int:
        if bit == "x":
            return self.free()
        if bit not in self._literals:
            self._literals[bit] = self._driven(bit)
        return self._literals[bit]

    def _driven(self, bit: Bit) -> int:
        cell = self._netlist.drivers.get(bit)
        if cell is None:
            names = [name for name, wire in self._netlist.wires.items() if bit in wire["bits"]]
            raise ValueError(f"nothing drives {names}")
        if cell.type == "$anyseq":
            return self.free()
        if cell.type == "$dff":
            latch = self.latch()
            self._open.append((latch, operands(cell, bit)["D"]))
            return self.choose(self.first_cycle, self.literal(self._initial.get(bit, "x")), latch)
        pins = {pin: self.literal(net) for pin, net in operands(cell, bit).items()}
        match cell.type:
            case "$not" | "$_NOT_":
                return pins["A"] ^ 1
            case "$and" | "$_AND_":
                return self.both(pins["A"], pins["B"])
            case "$or" | "$_OR_":
                return self.both(pins["A"] ^ 1, pins["B"] ^ 1) ^ 1
            case "$xor" | "$_XOR_":
                return self.choose(pins["A"], pins["B"] ^ 1, pins["B"])
            case "$mux" | "$_MUX_":
                return self.choose(pins["S"], pins["B"], pins["A"])
        raise ValueError(f"there is no model of {cell.type}, which {cell.name} is")


def _initial_values(netlist: Netlist) -> dict[Bit, str]:
    wires = (wire for wire in netlist.wires.values() if "init" in wire["attributes"])
    pairs = (zip(wire["bits"], reversed(wire["attributes"]["init"]), strict=True) for wire in wires)
    return {bit: value for pair in pairs for bit, value in pair if value != "x"}
