"""The delays inside a slice and a block RAM at speed grade -1, in ns.

They are from `timings/` in Project X-Ray's database, each for the slowest of the four LUTs' places. As in
Vivado's reports, the clock's way into the slice is part of each clock-to-output and setup time. A pair is
for SLICEL and SLICEM. The database has no setup time for a flip-flop's reset, so that one is from reports.
"""

LUT_O6, LUT_O5 = 0.124, 0.157
#: From the switch box to A1 ... A6. The placer plans with these; timing has the exact ones.
LUT_PINS = (0.53, 0.51, 0.37, 0.30, 0.13, 0.015)
MUX_DATA = {"A": 0.217, "C": 0.247, "B": 0.104}  #: F7A, F7B and F8, by the LUT whose outputs they share
MUX_SELECT = {"A": 0.292, "C": 0.314, "B": 0.283}

#: To O0 ... O3 and then CO0 ... CO3. None where there is no path.
CARRY: dict[str, tuple[float | None, ...]] = {
    "CIN": (0.232, 0.337, 0.256, 0.331, 0.281, 0.179, 0.252, 0.117),
    "CYINIT": (0.520, 0.644, 0.614, 0.678, 0.591, 0.546, 0.632, 0.595),
    "S0": (0.252, 0.427, 0.544, 0.608, 0.364, 0.458, 0.538, 0.513),
    "S1": (None, 0.230, 0.578, 0.643, None, 0.492, 0.574, 0.533),
    "S2": (None, None, 0.250, 0.352, None, None, 0.318, 0.380),
    "S3": (None, None, None, 0.255, None, None, None, 0.376),
    "DI0": (None, 0.436, 0.596, 0.659, 0.438, 0.511, 0.590, 0.550),
    "DI1": (None, None, 0.566, 0.629, None, 0.480, 0.559, 0.520),
    "DI2": (None, None, None, 0.463, None, None, 0.391, 0.404),
    "DI3": (None, None, None, None, None, None, None, 0.396),
}
CARRY_OUTPUTS = ("O0", "O1", "O2", "O3", "CO0", "CO1", "CO2", "CO3")

#: Through the multiplexers before AMUX ... DMUX and before a flip-flop, by the input taken.
TO_MUX_PIN = {"O6": 0.214, "O5": 0.204, "5Q": 0.177, "F7": 0.175, "F8": 0.195, "XOR": 0.183, "CY": 0.300}
TO_FLIP_FLOP = {"O6": 0.109, "O5": 0.101, "X": 0.217, "F7": 0.074, "F8": 0.074, "XOR": 0.077, "CY": 0.336}
TO_SECOND_FLIP_FLOP = {"O5": 0.068, "X": 0.202}
SHARED_DATA_IN = 0.398  #: LUT RAM data that comes by way of another LUT's pin

CLOCK_TO_Q, CLOCK_TO_SECOND_Q = (0.456, 0.518), (0.419, 0.478)
SETUP_D, SETUP_CE, SETUP_RESET = (-0.138, -0.186), (0.205, 0.169), (0.429, 0.524)

CLOCK_TO_LUT_RAM, CLOCK_TO_SRL = 1.346, 1.637
SETUP_WRITE_ENABLE, SETUP_RAM_DATA, SETUP_SRL_DATA = 0.533, 0.327, 0.047
SETUP_WRITE_ADDRESS = (0.058, 0.055, 0.088, 0.122, 0.119, 0.236, 0.490, 0.507)

CLOCK_TO_BLOCK_RAM, CLOCK_TO_BLOCK_RAM_REGISTER = 2.454, 0.882
#: By how the pin's name starts.
SETUP_BLOCK_RAM = {"ADDR": 0.566, "WE": 0.532, "EN": 0.443, "RST": 0.359, "REGCE": 0.360, "DI": 0.737}
SETUP_READ_FIRST_DATA = 0.241


def block_ram_setup(pin: str) -> float | None:
    return next((ns for start, ns in SETUP_BLOCK_RAM.items() if pin.startswith(start)), None)
