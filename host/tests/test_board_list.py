"""The board list, its pins and its clocks."""

import csv
import re
from fractions import Fraction

import pytest
from made_up_reports import shared

from slicecrypt.fpga import boards, clocking, plan
from slicecrypt.support.errors import InputError
from slicecrypt.support.paths import HW, ROOT

BOARDS = boards.load()
each_board = pytest.mark.parametrize("board", BOARDS.values(), ids=BOARDS)


def pins(board):
    """Each port's pin and I/O standard."""
    text = board.constraints.read_text()
    if board.tool == "ise":
        found = re.findall(r'^NET "(\S+)" +LOC = "(\w+)" \| IOSTANDARD = (\w+)', text, re.MULTILINE)
        return {port.replace("<", "[").replace(">", "]"): (pin, io) for port, pin, io in found}
    found = re.findall(r"PACKAGE_PIN (\w+) +IOSTANDARD (\w+)\} \[get_ports \{?([^}\n]+?)\}?\]$", text, re.M)
    return {port: (pin, io) for pin, io, port in found}


def test_every_constraints_file_has_its_board():
    assert {board.constraints for board in BOARDS.values()} == set((ROOT / "constraints").glob("*.*"))


@each_board
def test_every_port_of_the_top_has_a_pin_of_its_own_and_the_clock_a_period(board):
    top = (HW / "boards" / "slicecrypt_top.v").read_text()
    ports = set(re.findall(r"^ +(?:in|out)put +wire +(?:\[.*\] )?(\w+)", top, re.MULTILINE))
    assert set(pins(board)) == ports - {"led"} | {f"led[{n}]" for n in range(board.leds)}
    assert len({pin for pin, _ in pins(board).values()}) == len(pins(board))
    period = re.search(r'(?:-period|PERIOD "oscillator") ([\d.]+)', board.constraints.read_text())
    assert float(period[1]) == pytest.approx(1e9 / board.oscillator_hz, abs=0.001)


def test_the_list_and_the_pins_agree_with_the_makers_files():
    with open(shared("boards.csv"), newline="") as file:
        rows = list(csv.DictReader(file))
    assert rows
    for row in rows:
        board = BOARDS[row["board"]]
        assert (board.part, board.tool) == (row["part"], row["vendor_tool"])
        assert (board.oscillator_hz, board.loader or "") == (
            int(row["clock_hz"]),
            row["openfpgaloader_board"],
        )
        assert ("low", "high")[board.reset_level] == row["reset_active"]
        assert pins(board) == {
            "oscillator": (row["clock_pin"], row["clock_iostandard"]),
            "button": (row["reset_pin"], row["reset_iostandard"]),
            "uart_rx": (row["uart_rx_pin"], row["uart_iostandard"]),
            "uart_tx": (row["uart_tx_pin"], row["uart_iostandard"]),
            **{
                f"led[{n}]": (pin, row["led_iostandard"]) for n, pin in enumerate(row["led_pins"].split()[:3])
            },
        }
        for need in re.findall(r"PULLDOWN|PULLUP|INTERNAL_VREF 0.675", row["notes"]):
            assert need in board.constraints.read_text()


@pytest.mark.parametrize("name", [name for name, board in BOARDS.items() if board.family == "xc7"])
def test_pins_are_in_the_package_with_one_voltage_a_bank_and_the_clock_on_a_clock_pin(name):
    with open(shared(f"package_pins/{BOARDS[name].part}.csv"), newline="") as file:
        package = {row["pin"]: row for row in csv.DictReader(file)}
    used = pins(BOARDS[name])
    banks = {(package[pin]["bank"], standard) for pin, standard in used.values()}
    assert len(banks) == len(dict(banks))
    assert re.match(r"IO_L\d+P_.*[MS]RCC", package[used["oscillator"][0]]["pin_function"])
    for bank in (bank for bank, standard in banks if standard == "SSTL135"):
        assert f"INTERNAL_VREF 0.675 [get_iobanks {bank}]" in BOARDS[name].constraints.read_text()


@pytest.mark.parametrize("name", ["arty_a7_35", "cmod_a7_35"])
def test_every_mmcm_setting_is_inside_the_limits_of_speed_grade_1(name):
    """The limits are those of the data sheets DS181 and DS189, and of the user guide UG472."""
    board = BOARDS[name]
    for mhz in (*range(5, 465, 3), 464, 33.333, 147.456):
        c = clocking.solve(board, mhz)
        multiply, divide = Fraction(c.multiply, 8), Fraction(c.divide, 8)
        detector = Fraction(board.oscillator_hz, c.predivide)
        assert 1 <= c.predivide <= 106 and 2 <= multiply < 64 and 2 <= divide <= 128
        assert 10e6 <= detector <= 450e6 and 600e6 <= detector * multiply <= 1200e6
        assert c.hz == round(detector * multiply / divide)
        assert 96e6 <= c.link_hz == round(detector * multiply / c.link_divide) <= 112e6
        assert max(4.69e6, 0.96e6 * min(mhz, 32 * board.oscillator_hz / 1e6)) <= c.hz <= round(1e6 * mhz)
    assert [clocking.solve(board, mhz).hz for mhz in (50, 100, 200)] == [50e6, 100e6, 200e6]


@pytest.mark.parametrize("name", ["pipistrello", "s3e_starter"])
def test_every_dcm_setting_is_inside_the_limits_and_in_its_lowest_terms(name):
    board = BOARDS[name]
    for mhz in range(5, clocking.RANGES[board.family][1] + 1):
        c = clocking.solve(board, mhz)
        assert c.predivide == 1 and 2 <= c.multiply <= 32 and 1 <= c.divide <= 32
        assert c.multiply == 2 or Fraction(c.multiply, c.divide).denominator == c.divide
        assert max(5e6, 0.95e6 * mhz) <= c.hz == round(50e6 * c.multiply / c.divide) <= 1e6 * mhz


@pytest.mark.parametrize("mhz", [0, -5, 4.9, 465, 100e6, float("nan"), float("inf")])
def test_a_clock_out_of_range_is_refused_with_the_range(mhz):
    with pytest.raises(InputError, match="5 to 464 MHz"):
        clocking.solve(BOARDS["basys3"], mhz)


@each_board
def test_the_default_clock_leaves_a_margin(board):
    most = {"xc7": 0.75, "xc6s": 0.45, "xc3s": 0.25}[board.family]
    for estimate in (21, 96.5, 180, 464):
        assert clocking.solve(board, plan.cautious_mhz(board, estimate)).hz <= most * estimate * 1e6


@pytest.mark.parametrize(
    ("old", "new", "reason"),
    [
        ("leds = 3", "leds = 9", "leds is 2 or 3"),
        ("leds = 3", "lights = 3", "lights"),
        ("xc7a35ticsg324-1L", "xc7a35t; exit", "part is like"),
        ("xc7a35ticsg324-1L", "xc7a35té-1", "part is like"),
        ("xc7a35ticsg324-1L", "xc7a35tcsg324-\u0661", "part is like"),
        ("[arty_a7_35]", "[new_board]", "new_board.xdc does not exist"),
    ],
)
def test_a_bad_entry_is_named(old, new, reason, tmp_path):
    (tmp_path / "boards.toml").write_text(
        (HW / "boards.toml").read_text().replace(old, new), encoding="utf-8"
    )
    with pytest.raises(InputError, match=reason):
        boards.load(tmp_path / "boards.toml")
