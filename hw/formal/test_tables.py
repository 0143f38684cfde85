"""Every S-box and table in the RTL equals the standard's, for all inputs."""

import random
import re
from dataclasses import dataclass, field

import pytest
from Crypto.Cipher import AES
from fips197 import INVERSE_MIX, INVERSE_SBOX, MIX, RCON, SBOX, cipher, t_table, times
from subject import PROPERTIES, Subject

from slicecrypt.dev.gen.composite_rtl import FORMS
from slicecrypt.rtl.design import Design, read_source, verilog_literal, with_library
from slicecrypt.support.cache import cached, digest
from slicecrypt.support.paths import RTL

BYTES = range(256)
TWICE = [SBOX[byte] for byte in SBOX]
PUFFIN2 = [int(digit, 16) for digit in "D7329AC1F45E60B8"]  #: Wang's table 8.1


@dataclass(frozen=True)
class Step:
    """A module between two links of a chain. With no module, `ports` is an expression in {x}."""

    module: str
    parameters: dict = field(default_factory=dict)
    ports: str = ".x({x}), .y({y})"
    bits: int = 8  #: of its output, in each lane

    def verilog(self, n):
        ports = self.ports.replace("{x}", f"link{n}").replace("{y}", f"link{n + 1}")
        if not self.module:
            return f"assign link{n + 1} = {ports};"
        settings = ", ".join(f".{name}({verilog_literal(v)})" for name, v in self.parameters.items())
        return f"slicecrypt_{self.module} {f'#({settings})' if settings else ''} step{n} ({ports});"


@dataclass(frozen=True)
class Chain:
    """Modules in a row, which together must be `table`."""

    table: list
    steps: tuple
    target: str  #: the module that gets the planted bug
    lanes: int = 1
    delay: int = 0
    planes: bool = False  #: the links hold bit 0 of every lane, then bit 1, and so on
    slow: bool = False

    def subject(self):
        text = self._top()
        folder = cached("proof-top", digest(text), lambda out: (out / "chain.v").write_text(text))
        files = with_library("chain", [folder / "chain.v", PROPERTIES / "table_check.v"])
        return Subject(Design("chain", files))

    def _top(self):
        inputs, outputs, lanes = len(self.table).bit_length() - 1, self.steps[-1].bits, self.lanes
        table = sum(entry << outputs * n for n, entry in enumerate(self.table))

        def in_lanes(link, bits):
            order = [bit * lanes + lane for lane in range(lanes) for bit in range(bits)]
            return "{" + ", ".join(f"{link}[{n}]" for n in reversed(order)) + "}" if self.planes else link

        lines = [
            f"module chain (input clk, input [31:0] anything, input [{inputs * lanes - 1}:0] link0);",
            "wire [31:0] middle;",
            *(f"wire [{step.bits * lanes - 1}:0] link{n};" for n, step in enumerate(self.steps, 1)),
            *(step.verilog(n) for n, step in enumerate(self.steps)),
            f"table_check #({outputs * len(self.table)}'h{table:x},",
            f"{inputs}, {outputs}, {lanes}, {self.delay})",
            f"check (clk, {in_lanes('link0', inputs)}, {in_lanes(f'link{len(self.steps)}', outputs)});",
            "endmodule",
        ]
        return "".join(f"{line}\n" for line in lines)


def plain_tables():
    table, word = Step("sbox_table"), Step("sub_word")
    switch = Step(
        "ring_switch", ports=".decrypt(1'b1), .forward(anything), .backward({x}), .key(32'd0), .y({y})"
    )
    rounds = [n % 16 for n in range(16)] + [(last - n) % 16 for last in (10, 12, 14) for n in range(16)]
    reverse = Step("reverse_round", ports=".reverse({x}[5:4]), .round({x}[3:0]), .address({y})", bits=4)
    yield "table", Chain(SBOX, (table,), "sbox_table")
    yield "table-column", Chain(SBOX, (word,), "sbox_table", lanes=4)
    clocked = Step("ring_sub_word", ports=".clk(clk), .x({x}), .y({y})")
    yield "table-registered", Chain(SBOX, (clocked,), "sbox_table", lanes=4, delay=2, slow=True)
    yield "table-inverse", Chain(INVERSE_SBOX, (switch, word, switch), "ring_switch", lanes=4)
    yield "puffin2", Chain(PUFFIN2, (Step("puffin2_sbox", bits=4),), "puffin2_sbox")
    yield "round-numbers", Chain(rounds, (reverse,), "reverse_round")


def sparse_tables():
    """The exit table is shown to be one to one first, so it can judge the other two."""
    into, entry, inner, leave = (
        Step(f"sparse_{n}") for n in ("map", "entry_sbox", "inner_sbox", "exit_sbox")
    )
    columns = tuple(Step("stream_sub_word", {"ROUND": n}) for n in (1, 2, 10))
    yield "sparse-exit", Chain(SBOX, (into, leave), leave.module)
    yield "sparse-entry", Chain(TWICE, (entry, leave), entry.module)
    yield "sparse-inner", Chain(TWICE, (into, inner, leave), inner.module)
    yield "sparse-column", Chain([SBOX[byte] for byte in TWICE], columns, inner.module, 4, slow=True)


def composite_fields():
    clocked = ".clk(clk), .x({x}), .y({y})"
    wide = [("NP", 2), ("NP", 4), ("NP", 8), ("NP", 16), ("P2", 16), ("P3", 16)]
    for name, lanes in [(name, 1) for name in FORMS] + wide:
        sbox = Step("sbox_composite", {**FORMS[name], "LANES": lanes}, clocked)
        delay = FORMS[name]["STAGES"] - 1
        yield f"composite-{name}-x{lanes}", Chain(SBOX, (sbox,), sbox.module, lanes, delay, slow=lanes > 2)
    registered = Step("sbox_registered", FORMS["G3"], clocked)
    yield "composite-registered", Chain(SBOX, (registered,), "sbox_composite", delay=4)
    for lanes in (1, 2, 4):
        into, twice, back = (
            Step("native_map", {"MAP": n, "LANES": lanes}) for n in ("into", "twice", "back")
        )
        sbox, slow = Step("sbox_native", {"LANES": lanes}), lanes > 1
        yield f"native-x{lanes}", Chain(SBOX, (into, sbox, back), sbox.module, lanes, slow=slow)
        doubled = [times(2, byte) for byte in BYTES]
        yield f"native-twice-x{lanes}", Chain(doubled, (into, twice, back), "native_map", lanes, slow=slow)
        yield f"native-maps-x{lanes}", Chain(list(BYTES), (into, back), "native_map", lanes, slow=slow)


def tower_field(decrypt, offset, lanes):
    """The paths of slicecrypt_tower_round, each entered by to_tower and left by from_tower."""
    variant = {"DECRYPT": decrypt, "OFFSET": offset}

    def linear(name, planes=8):
        return Step("tower_map", {"MAP": name, **variant, "PLANES": planes, "LANES": lanes})

    def plane(high, low):
        return f"{{x}}[{(high + 1) * lanes - 1}:{low * lanes}]"

    def chain(name, table, *steps, target="tower_norm"):
        steps = (linear("to_tower"), *steps, linear("from_tower"))
        label = f"tower-{'both' if decrypt else 'enc'}-{'offset' if offset else 'plain'}-{name}-x{lanes}"
        return label, Chain(table, steps, target, lanes, planes=True, slow=lanes > 1 or not offset)

    inverse = Step("tower_inverse", {"LANES": lanes}, bits=10)
    reduce = Step(
        "", ports=f"{{{plane(9, 6)} ^ {{4{{{plane(5, 5)}}}}}, {plane(4, 1)} ^ {{4{{{plane(0, 0)}}}}}}}"
    )
    yield chain("maps", list(BYTES), target="tower_map")
    yield chain("phi", SBOX, inverse, linear("phi", 10))
    # In a column's sum the affine constant comes in once, so the other maps leave it out.
    yield chain("omega1", [times(3, byte ^ 0x63) for byte in SBOX], inverse, linear("omega1", 10))
    for factor, left_out in ((1, 0), (14, 0), (11, 0x63), (13, 0x63), (9, 0x63)) if decrypt else ():
        table = [INVERSE_SBOX[times(factor, byte) ^ left_out] for byte in BYTES]
        yield chain(f"lambda{factor}", table, linear(f"lambda{factor}"), inverse, reduce)
    if lanes == 1:
        constants = Step("tower_rcon", variant, ".reverse({x}[4]), .step({x}[3:0]), .rcon({y})")
        table = [*RCON, *[0] * 6, *reversed(RCON), *[0] * 6]
        label, model = chain("rcon", table)
        yield label, Chain(table, (constants, linear("from_tower")), "tower_rcon", slow=model.slow)


def t_tables():
    """The top bit of the address is `clear`. The other port reads anything meanwhile."""
    rounds = t_table(SBOX, MIX) + t_table(INVERSE_SBOX, INVERSE_MIX)
    last_rounds = [byte << 24 for byte in SBOX + INVERSE_SBOX]
    for module, table in (("ttable_rom", rounds), ("ttable_wide_rom", rounds + last_rounds)):
        bits = len(table).bit_length() - 1
        for port, other in ("ab", "ba"):
            ports = (
                f".clk(clk), .clear({{x}}[{bits}]), .address_{port}({{x}}[{bits - 1}:0]), "
                f".address_{other}(anything[{bits - 1}:0]), .word_{port}({{y}})"
            )
            rom = Step(module, ports=ports, bits=32)
            yield (
                f"{module}-{port}",
                Chain(table + [0] * len(table), (rom,), module, delay=1, slow=port == "b" or bits > 9),
            )
    for port, other in ("ab", "ba"):
        ports = (
            f".clk(clk), .clear(1'b0), .address_{port}({{x}}), .address_{other}(anything[9:0]), "
            f".word_{port}({{y}})"
        )
        rom = Step("ttable_wide_rom", {"REGISTERED": 1}, ports, bits=32)
        yield (
            f"{rom.module}-registered-{port}",
            Chain(rounds + last_rounds, (rom,), rom.module, delay=2, slow=True),
        )
        ports = (
            f".clk(clk), .last_round(LAST), .byte_{port}({{x}}[7:0]), .byte_{other}(anything[7:0]), "
            f".multiples_{port}({{y}})"
        )
        rom = Step("ttable_packed_rom", ports=ports.replace("LAST", "1'b0"), bits=24)
        multiples = [times(2, s) << 16 | s << 8 | times(3, s) for s in SBOX]
        yield f"{rom.module}-{port}", Chain(multiples, (rom,), rom.module, delay=2, slow=port == "b")
        last = (Step(rom.module, ports=ports.replace("LAST", "1'b1"), bits=24), Step("", ports="{x}[23:16]"))
        yield f"{rom.module}-last-{port}", Chain(SBOX, last, rom.module, delay=2, slow=port == "b")


def lut_tower():
    """ShiftRows is left out: the inverse goes straight back in, and the other direction gets anything."""
    wait = Step("register", {"WIDTH": 32}, ".clk(clk), .d({x}), .q({y})")  # the direction comes a cycle early
    for decrypt, table in enumerate((SBOX, INVERSE_SBOX)):
        used, unused = ("backward", "forward") if decrypt else ("forward", "backward")
        key = "32'd0" if decrypt else "anything"
        ports = (
            f".clk(clk), .decrypt(1'b{decrypt}), .x({{x}}), .inverse(middle), .{used}(middle), "
            f".{unused}(anything), .key({key}), .y({{y}})"
        )
        sbox = Step("lut_tower_sbox", ports=ports)
        yield f"lut-tower-{used}", Chain(table, (wait, sbox), "lut_tower_layer", lanes=4, delay=4)


CHAINS = dict([*plain_tables(), *sparse_tables(), *composite_fields(), *t_tables(), *lut_tower()])
for shape in [(d, o, 1) for d in (1, 0) for o in (1, 0)] + [(d, 1, n) for d in (1, 0) for n in (4, 16)]:
    CHAINS.update(tower_field(*shape))

#: For the modules that hold no table of numbers: one wrong gate.
WRONG_GATE = {
    "sbox_composite": ("y[8*n+:8] = {y7[n],", "y[8*n+:8] = {y7[n] | y0[n] & y1[n] & y2[n] & y3[n],"),
    "sbox_native": ("y[8*n+:8] = {y7[n],", "y[8*n+:8] = {y7[n] | y0[n] & y1[n] & y2[n] & y3[n],"),
    "native_map": ("g0 = x1 ^ x5;", "g0 = x1 | x5;"),
    "lut_tower_layer": ("(x5 & e0) ^ (x4 & e1) ^ (x5 & e1)", "(x5 | e0) ^ (x4 & e1) ^ (x5 & e1)"),
    "ring_switch": ("32'h05050505", "32'h05050504"),
    "tower_norm": ("n3 = (h3 & l3)", "n3 = (h3 | l3)"),
    "tower_map": ("input  wire [PLANES*LANES-1:0] x,", "input  wire [PLANES*LANES-2:0] x,"),
    "tower_rcon": ("(25-i)", "(24-i)"),
}


def bug(module):
    """One wrong gate, or one wrong bit in the module's last number."""
    name = f"slicecrypt_{module}"
    if module in WRONG_GATE:
        return name, *WRONG_GATE[module]
    text = read_source(next(RTL.rglob(f"{name}.v")))
    line = [line for line in text.splitlines() if re.search(r"'h[0-9a-f]{8}", line)][-1]
    head, digit, tail = re.fullmatch(r"(.*'h[0-9a-f]+)([0-9a-f])(.*)", line).groups()
    return name, line, f"{head}{int(digit, 16) ^ 1:x}{tail}"


def cases(quick):
    return [pytest.param(name, marks=[] if quick(name) else pytest.mark.slow) for name in CHAINS]


@pytest.mark.parametrize("decrypt", [False, True])
def test_the_reference_tables_make_the_same_aes_as_pycryptodome(decrypt):
    rng = random.Random(197)
    for _ in range(40):  # 6,400 look-ups: enough to meet all 256 entries
        key, block = rng.randbytes(16), rng.randbytes(16)
        aes = AES.new(key, AES.MODE_ECB)
        assert cipher(key, block, decrypt) == (aes.decrypt if decrypt else aes.encrypt)(block)


@pytest.mark.parametrize("name", cases(lambda name: not CHAINS[name].slow))
def test_the_circuit_equals_the_table(name, holds):
    holds(CHAINS[name].subject(), steps=CHAINS[name].delay + 1)


FIRST_FOR_TARGET = {chain.target: name for name, chain in reversed(CHAINS.items())}


@pytest.mark.parametrize("name", FIRST_FOR_TARGET.values())
def test_a_wrong_entry_or_gate_is_caught(name, goes_red):
    chain = CHAINS[name]
    goes_red(chain.subject(), bug(chain.target), steps=chain.delay + 1)


def looks_like_a_table(name, text):
    by_name = re.search(r"sbox|sub_?(word|bytes)|(_rom|_table|_map|_inverse)$", name)
    by_content = re.search(r"'h[0-9a-fA-F_]{16}|^\s*initial\b|\bINIT", text, re.MULTILINE)
    return bool(by_name or by_content or len(re.findall(r"'h[0-9a-fA-F]{2}", text)) >= 64)


#: No key or data picks an entry of these, so known answers in each mode, key size and direction read them.
SCHEDULES = {
    "slicecrypt_key_rows",
    "slicecrypt_ring_chain_expansion",
    "slicecrypt_ttable32",
    "slicecrypt_duo_taps",
    "slicecrypt_duo_keys",
    "slicecrypt_duo_next_round",
    "slicecrypt_control_table",
}
#: These only give their flip-flops a value at power-up.
NOT_TABLES = {"slicecrypt_axil_two_clocks", "slicecrypt_axil_crossing", "slicecrypt_reset_crossing"}


def test_every_table_in_the_rtl_has_a_proof():
    proved = {path.stem for chain in CHAINS.values() for path in chain.subject().design.files}
    tables = {path.stem for path in RTL.rglob("*.v") if looks_like_a_table(path.stem, read_source(path))}
    assert "slicecrypt_ttable_rom" in tables
    assert tables - proved == SCHEDULES | NOT_TABLES, "add a Chain for each of these"


@pytest.mark.parametrize(
    "text",
    ["localparam T = 64'h637c777bf26b6fc5;", "initial rom[0] = 1;", "8'h00: y = 8'h63;\n" * 256],
    ids=["constant", "memory", "case"],
)
def test_a_new_table_is_noticed_under_any_name(text):
    assert looks_like_a_table("slicecrypt_thing", text)
