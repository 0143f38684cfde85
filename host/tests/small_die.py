"""A made-up die in Project X-Ray's formats: a row of switch boxes, each with one slice, and round delays.

More slices stand above that row, with no wires, for the placer.
"""

import json

COLUMNS, ROWS = 3, 100
PART = "xc7a35tcsg324-1"
PIN_NS = {"A1": 0.5, "A2": 0.4, "A3": 0.3, "A4": 0.2, "A5": 0.1, "A6": 0.0, "AX": 0.0}
OUTPUTS = ("A", "AQ")
#: A slice takes the clock from either of two regions' lines, which have these delays at the four corners.
LINES, LINE_NS = ("BUFHCLK0", "BUFHCLK1"), (0.1, 0.5, 0.7, 0.8)
EARLY = 0.5  # the share of a switch's late delay that its early one is
#: Each switch of a box: what it drives, what it reads, and its delay. EAST and SLOW lead to the next box.
SWITCHES = [
    *((track, f"LOGIC_OUTS{n}", ns) for n in range(2) for track, ns in (("EAST", 0.1), ("SLOW", 1.0))),
    *((f"IMUX_{pin}", read, 0.2) for pin in PIN_NS for read in ("EAST_END", "SLOW_END")),
]
OHMS, LOAD_FF = 1000, 10  # of every switch, and OHMS of every output pin
TRACK_OHMS, TRACK_FF = 200, 40


def _corners(ns):
    return list(map(str, ns if isinstance(ns, tuple) else (EARLY * ns, EARLY * ns, ns, ns)))


def _timing(ns, ohms, load_ff):
    return {"delay": _corners(ns), "res": str(ohms), "in_cap": str(load_ff)}


def _pips(switches, ohms, load_ff, passing):
    return {
        f"{read}->{driven}": {
            "dst_wire": driven,
            "src_wire": read,
            "is_directional": "1",
            "is_pass_transistor": passing,
            "src_to_dst": _timing(ns, ohms, load_ff),
        }
        for driven, read, ns in switches
    }


def _clock_tile():
    """An MMCM and two buffers, wired as a board's are, and its fixed switches. The first drives the lines."""
    high = ("RST", "PWRDWN", "PSEN", "PSINCDEC", "CLKINSEL", "CLKIN1")
    mmcm = dict.fromkeys(high, "VCC_WIRE") | {"CLKFBIN": "CLKFBOUT"}
    buffer = dict.fromkeys(("IGNORE0", "IGNORE1", "CE0", "CE1", "S1"), "VCC_WIRE") | {"S0": "LOCKED"}
    sites = [
        ("MMCME2_ADV", "X0Y0", mmcm, {name: name for name in ("CLKFBOUT", "CLKOUT0", "CLKOUT1", "LOCKED")}),
        *(("BUFGCTRL", f"X0Y{n}", buffer | {"I0": f"CLKOUT{n}"}, {"O": f"CLOCK{n}"}) for n in range(2)),
    ]
    described = [
        {
            "type": kind,
            "name": name,
            "site_pins": {pin: {"wire": wire, "cap": "0"} for pin, wire in inputs.items()}
            | {pin: {"wire": wire, "res": "0"} for pin, wire in outputs.items()},
        }
        for kind, name, inputs, outputs in sites
    ]
    trunk = [(line, "CLOCK0", LINE_NS) for line in LINES]
    return {"wires": {}, "sites": described, "pips": _pips(trunk, 0, 0, 0)}, trunk


def write(database):
    clock_tile, trunk = _clock_tile()
    folder = database / "artix7"
    fixed = [(f"PIN_{pin}", f"IMUX_{pin}", 0) for pin in PIN_NS]
    fixed += [(f"LOGIC_OUTS{n}", f"PIN_{pin}", 0) for n, pin in enumerate(OUTPUTS)]
    pins = {pin: {"wire": f"PIN_{pin}", "cap": "0", "delay": _corners(ns)} for pin, ns in PIN_NS.items()}
    pins |= {pin: {"wire": f"PIN_{pin}", "res": str(OHMS)} for pin in (*OUTPUTS, *"BCD")}
    pins["CLK"] = {"wire": "PIN_CLK", "cap": "0"}
    taps = [("PIN_CLK", line, 0) for line in LINES]
    tracks = {name: {"res": str(TRACK_OHMS), "cap": str(TRACK_FF)} for name in ("EAST", "SLOW")}
    box = {"wires": tracks, "sites": [], "pips": _pips(SWITCHES, OHMS, LOAD_FF, 0)}
    slice_site = {"type": "SLICEL", "name": "X0Y0", "site_pins": pins}
    shared = [[name, name] for name in (*(f"IMUX_{pin}" for pin in PIN_NS), "LOGIC_OUTS0", "LOGIC_OUTS1")]
    grid = {"INT_R_X9Y9": {"type": "INT_R", "grid_x": 9, "grid_y": 0, "sites": {}}}
    sites = {f"{site['type']}_{site['name']}": site["type"] for site in clock_tile["sites"]}
    grid["CLK_X0Y0"] = {"type": "CLK", "grid_x": -1, "grid_y": 1, "sites": sites}
    for x in range(COLUMNS):
        grid[f"INT_L_X{x}Y0"] = {"type": "INT_L", "grid_x": x, "grid_y": 0, "sites": {}}
        for y in range(ROWS):
            sites = {f"SLICE_X{x}Y{y}": "SLICEL"}
            grid[f"CLB_X{x}Y{y}"] = {"type": "CLB", "grid_x": x, "grid_y": 1 + y, "sites": sites}
    files = {
        "mapping/parts.yaml": {PART: {"device": "small"}},
        "mapping/devices.yaml": {"small": {"fabric": "small"}},
        "small/tilegrid.json": grid,
        "small/tileconn.json": [
            {"grid_deltas": [0, 1], "tile_types": ["INT_L", "CLB"], "wire_pairs": shared},
            *(
                {"grid_deltas": [1, 0], "tile_types": [left, "CLB"], "wire_pairs": [[w, w] for w in LINES]}
                for left in ("CLK", "CLB")
            ),
            {
                "grid_deltas": [1, 0],
                "tile_types": ["INT_L"] * 2,
                "wire_pairs": [[t, f"{t}_END"] for t in tracks],
            },
        ],
        "tile_type_INT_L.json": box,
        "tile_type_INT_R.json": box,
        "tile_type_CLB.json": {"wires": {}, "sites": [slice_site], "pips": _pips(fixed + taps, 0, 0, 1)},
        "tile_type_CLK.json": clock_tile,
    }
    texts = {name: json.dumps(data) for name, data in files.items()}
    for kind in ("INT_L", "INT_R"):
        texts[f"segbits_{kind.lower()}.db"] = "".join(f"{kind}.{a}.{b} 01_01\n" for a, b, _ in SWITCHES)
    texts["ppips_clb.db"] = "".join(f"CLB.{a}.{b} always\n" for a, b, _ in fixed)
    texts["segbits_clb.db"] = "".join(f"CLB.{a}.{b} 01_01\n" for a, b, _ in taps)
    texts["ppips_clk.db"] = "".join(f"CLK.{a}.{b} always\n" for a, b, _ in trunk)
    for name, text in texts.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)
    return database
