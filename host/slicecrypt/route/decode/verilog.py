"""A configured fabric as Verilog, to simulate what a bitstream holds."""

from collections.abc import Iterator, Mapping

from slicecrypt.route.decode.fabric import Element, Fabric, Input, Signal
from slicecrypt.support.errors import CheckError, UnsupportedError
from slicecrypt.support.paths import HW

BLOCK_RAM_MODEL = HW / "sim" / "slicecrypt_ramb18_model.v"
_OUTPUTS = {"DOADO": 16, "DOBDO": 16, "DOPADOP": 2, "DOPBDOP": 2}
_INVERTIBLE = ("ENARDEN", "ENBWREN", "RSTRAMARSTRAM", "RSTRAMB", "RSTREGARSTREG", "RSTREGB")


class Writer:
    def __init__(self, fabric: Fabric, outside: Mapping[Signal, str], clocks: Mapping[Signal, str]) -> None:
        """`outside` has an expression for each signal from a pad or the MMCM, and `clocks` for each clock."""
        self._fabric, self._outside, self._clocks = fabric, outside, clocks

    def _clock(self, element: Element, pin: str = "C") -> str:
        source = element.inputs[pin].source
        if not isinstance(source, Signal) or source not in self._clocks:
            raise CheckError(f"in the bitstream, {element.site} has none of the clocks")
        return self._clocks[source]

    def signal(self, way: Input) -> str:
        source = way.source
        if source in ("0", "1"):
            return f"1'b{source}"
        if isinstance(source, Signal) and source.element:
            return "_".join(source)
        if not isinstance(source, Signal) or source not in self._outside:
            raise CheckError(f"in the bitstream, a pin is driven by {'nothing' if source == 'z' else source}")
        return self._outside[source]

    def lines(self) -> Iterator[str]:
        bodies = {"FF": self._flip_flop, "LUT": self._lut, "MUX": self._mux, "CARRY4": self._carry}
        bodies |= {"RAM": self._lut_ram, "SRL": self._shift_register, "RAMB18": self._block_ram}
        for element in self._fabric.elements.values():
            name = f"{element.site}_{element.bel}"
            outputs = {
                "CARRY4": [f"{kind}{n}" for kind in ("O", "CO") for n in range(4)],
                "RAMB18": [f"{bus}{n}" for bus, width in _OUTPUTS.items() for n in range(width)],
            }.get(element.kind, ["O"])
            start = f" = {element.settings['INIT']:d}" if element.kind == "FF" else ""
            names = ", ".join(f"{name}_{output}" for output in outputs)
            yield f"reg {names}{start};" if start else f"wire {names};"
        for element in self._fabric.elements.values():
            yield from bodies[element.kind](element, f"{element.site}_{element.bel}")

    def _pin(self, element: Element, pin: str) -> str:
        return self.signal(element.inputs[pin])

    def _bus(self, element: Element, prefix: str, numbers: range) -> str:
        return "{" + ", ".join(self._pin(element, f"{prefix}{n}") for n in reversed(numbers)) + "}"

    def _flip_flop(self, element: Element, name: str) -> Iterator[str]:
        if "D" not in element.inputs:
            return
        d, enable, reset = (self._pin(element, pin) for pin in ("D", "CE", "SR"))
        edges = f"posedge {self._clock(element)}"
        if not element.settings["SYNC"] and "'" not in reset:
            edges += f" or posedge {reset}"
        yield f"always @({edges}) if ({reset}) {name}_O <= {element.settings['RESET_TO']:d};"
        yield f"    else if ({enable}) {name}_O <= {d};"

    def _lut(self, element: Element, name: str) -> Iterator[str]:
        pins = [int(pin[1]) - 1 for pin in element.inputs]
        rows = (sum((row >> n & 1) << pin for n, pin in enumerate(pins)) for row in range(1 << len(pins)))
        table = sum((element.settings["INIT"] >> row & 1) << n for n, row in enumerate(rows))
        index = ", ".join(["1'b0", *(self._pin(element, pin) for pin in reversed(element.inputs))])
        yield f"assign {name}_O = 64'h{table:x} >> {{{index}}};"

    def _mux(self, element: Element, name: str) -> Iterator[str]:
        yield "assign {}_O = {} ? {} : {};".format(
            name, *(self._pin(element, pin) for pin in ("S", "I1", "I0"))
        )

    def _carry(self, element: Element, name: str) -> Iterator[str]:
        carry = self._pin(element, "CIN" if "CIN" in element.inputs else "CYINIT")
        for n in range(4):
            select = self._pin(element, f"S{n}")
            yield f"assign {name}_O{n} = {select} ^ {carry};"
            yield f"assign {name}_CO{n} = {select} ? {carry} : {self._pin(element, f'DI{n}')};"
            carry = f"{name}_CO{n}"

    def _bits(self, element: Element) -> tuple[int, int]:
        """How many address bits one of a LUT's memories has, and its share of the table."""
        table = element.settings["INIT"]
        if element.bel[1] == "6" and not element.settings["SMALL"]:
            return 6, table
        if element.bel[1] == "6" and element.inputs["A6"].source != "1":
            raise CheckError(f"in the bitstream, A6 of the half-size memory in {element.site} is not high")
        return 5, table >> 32 * (element.bel[1] == "6") & 0xFFFFFFFF

    def _lut_ram(self, element: Element, name: str) -> Iterator[str]:
        bits, table = self._bits(element)
        lane, enable = "ABCD".index(element.bel[0]), self._pin(element, "WE")
        for pin, level in (("WA7", ~lane & 1), ("WA8", lane < 2)):
            if pin in element.inputs:
                enable += f" && {self._pin(element, pin)} == {level:d}"
        address = self._bus(element, "WA", range(1, bits + 1))
        yield f"reg [{(1 << bits) - 1}:0] {name} = {1 << bits}'h{table:x};"
        yield f"always @(posedge {self._clock(element)}) if ({enable})"
        yield f"    {name}[{address}] <= {self._pin(element, 'DI')};"
        yield f"assign {name}_O = {name}[{self._bus(element, 'A', range(1, bits + 1))}];"

    def _shift_register(self, element: Element, name: str) -> Iterator[str]:
        bits, table = self._bits(element)
        stages = 1 << bits - 1  # each takes two rows of the table
        start = sum((table >> 2 * n + 1 & 1) << n for n in range(stages))
        yield f"reg [{stages - 1}:0] {name} = {stages}'h{start:x};"
        yield f"always @(posedge {self._clock(element)}) if ({self._pin(element, 'WE')})"
        yield f"    {name} <= {{{name}[{stages - 2}:0], {self._pin(element, 'DI')}}};"
        yield f"assign {name}_O = {name}[{self._bus(element, 'A', range(2, bits + 1))}];"

    def _block_ram(self, element: Element, name: str) -> Iterator[str]:
        has = element.settings
        if has["FIFO_MODE"]:
            raise UnsupportedError(f"{element.site} is a FIFO, of which there is no model")
        settings = {
            "INIT": f"16384'h{sum(has[f'INIT_{n:02X}'] << 256 * n for n in range(64)):x}",
            "INITP": f"2048'h{sum(has[f'INITP_{n:02X}'] << 256 * n for n in range(8)):x}",
        }
        for side in ("READ", "WRITE"):
            settings[f"WIDE_{side}"] = str(has[f"SDP_{side}_WIDTH_36"])
            for port in "AB":
                width = next((n for n in (18, 9, 4, 2) if has[f"{side}_WIDTH_{port}_{n}"]), 1)
                settings[f"{side}_WIDTH_{port}"] = str(width)
        for port in "AB":
            settings[f"DO{port}_REG"] = str(has[f"DO{port}_REG"])
            for mode in ("READ_FIRST", "NO_CHANGE"):
                settings[f"{mode}_{port}"] = str(has[f"WRITE_MODE_{port}_{mode}"])
        buses = {"ADDRARDADDR": 14, "ADDRBWRADDR": 14, "DIADI": 16, "DIBDI": 16, "DIPADIP": 2, "DIPBDIP": 2}
        ports = {bus: self._bus(element, bus, range(width)) for bus, width in buses.items()}
        ports |= {bus: self._bus(element, bus, range(width)) for bus, width in (("WEA", 4), ("WEBWE", 8))}
        ports |= {pin: self._pin(element, pin) for pin in ("REGCEAREGCE", "REGCEB")}
        ports |= {pin: "~" * (not has[f"ZINV_{pin}"]) + self._pin(element, pin) for pin in _INVERTIBLE}
        clocks = set()
        for pin, clock in (("ENARDEN", "CLKARDCLK"), ("ENBWREN", "CLKBWRCLK")):
            if isinstance(element.inputs[clock].source, Signal):
                clocks.add(self._clock(element, clock))
            else:
                ports[pin] = "1'b0"
        if len(clocks) != 1:
            raise UnsupportedError(f"{element.site} has {len(clocks)} clocks, and its model has one")
        ports["clk"] = clocks.pop()
        for bus, width in _OUTPUTS.items():
            ports[bus] = "{" + ", ".join(f"{name}_{bus}{n}" for n in reversed(range(width))) + "}"
        listed = (
            ", ".join(f".{key}({value})" for key, value in group.items()) for group in (settings, ports)
        )
        yield "{} #({}) {name} ({});".format(BLOCK_RAM_MODEL.stem, *listed, name=name)
