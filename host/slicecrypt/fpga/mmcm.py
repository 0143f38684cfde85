"""An MMCM's configuration, by the rules of Xilinx's XAPP888, under Project X-Ray's names for its fields."""

from collections.abc import Mapping

from slicecrypt.fpga.clocking import Clocking

Fields = Mapping[str, int]

#: The loop filter at the default bandwidth: for each multiplier from which a value holds, that value.
_FILTERS = {
    **{1: 0x0BC, 2: 0x13C, 3: 0x16C, 4: 0x1DC, 5: 0x35C, 6: 0x3AC, 7: 0x3B4, 8: 0x3CC, 9: 0x394, 10: 0x3D4},
    **{11: 0x3E4, 12: 0x344, 13: 0x3E4, 17: 0x3D4, 19: 0x304, 22: 0x170, 26: 0x0D0, 42: 0x0A0, 47: 0x1C4},
    **{49: 0x130, 53: 0x184, 55: 0x158, 58: 0x090, 62: 0x128, 63: 0x0F0},
}
_LOCK_DELAYS = (6, 6, 8, 11, 14, 17, 19, 22, 25, 28, 31)  #: by multiplier; the last holds from there on
#: The two counters that can divide by eighths. Each keeps some of its fields in another's register.
_SHARED = {"CLKOUT0": "CLKOUT5", "CLKFBOUT": "CLKOUT6"}
_OUTPUTS = tuple(f"CLKOUT{n}" for n in range(7))
#: Vivado powers one part of the interpolator for whole dividers. XAPP888's value, all of it, serves any.
_POWER_WHOLE, _POWER_ALL = 0x0100, 0xFFFF


def _second_register(counter: str) -> str:
    return f"{counter}_CLKOUT2{'_FRACTIONAL' * (counter in _SHARED.values())}"


def _whole_counter(first: str, second: str, divide: int) -> dict[str, int]:
    high, low = (divide // 2, divide - divide // 2) if divide > 1 else (1, 1)
    return {
        f"{first}_HIGH_TIME": high % 64,
        f"{first}_LOW_TIME": low % 64,
        f"{second}_EDGE": int(high != low),
        f"{second}_NO_COUNT": int(divide == 1),
    }


def _counter(name: str, eighths: int) -> dict[str, int]:
    first, second = f"{name}_CLKOUT1", _second_register(name)
    half, rest = divmod(eighths, 16)
    if eighths % 8 == 0:
        return _whole_counter(first, second, eighths // 8) | {f"{first}_OUTPUT_ENABLE": 1}
    shared = _second_register(_SHARED[name])
    return {
        f"{first}_OUTPUT_ENABLE": 1,
        f"{first}_HIGH_TIME": half - (rest <= 8),
        f"{first}_LOW_TIME": half - (rest <= 9),
        f"{second}_FRAC_EN": 1,
        f"{second}_FRAC": eighths % 8,
        f"{second}_FRAC_WF_R": int(rest <= 8),
        f"{shared}_FRAC_WF_F": int(2 <= rest <= 9 or eighths == 17),
        f"{shared}_PHASE_MUX_F": rest // 2,
    }


def _lock_table(multiplier: int) -> int:
    delay = _LOCK_DELAYS[min(multiplier, len(_LOCK_DELAYS)) - 1]
    count = min(max(10_000 // multiplier // 25 * 25, 250), 1000)
    saturation, unlock_count = 1001, 1
    return delay << 35 | delay << 30 | count << 20 | saturation << 10 | unlock_count


def fields(clocking: Clocking) -> dict[str, int]:
    """Those that are not 0, but for the ones that invert a pin."""
    multiplier = clocking.multiply // 8
    found = _whole_counter("DIVCLK_DIVCLK", "DIVCLK_DIVCLK", clocking.predivide)
    used = {"CLKFBOUT": clocking.multiply, "CLKOUT0": clocking.divide, "CLKOUT1": 8 * clocking.link_divide}
    for name in ("CLKFBOUT", *_OUTPUTS):
        if used.get(name):
            found |= _counter(name, used[name])
        else:
            found |= _whole_counter(f"{name}_CLKOUT1", _second_register(name), 1)
    whole = all(eighths % 8 == 0 for eighths in used.values())
    found |= {
        "IN_USE": 1,
        "COMP.Z_ZHOLD": 1,
        "TABLE": _FILTERS[max(first for first in _FILTERS if first <= multiplier)],
        "FILTREG1_RESERVED": 0x8,
        "LKTABLE": _lock_table(multiplier),
        "LOCKREG3_RESERVED": 1,
        "POWER_REG_POWER_REG_POWER_REG": _POWER_WHOLE if whole else _POWER_ALL,
    }
    return {name: value for name, value in found.items() if value}


def _whole_divider(has: Fields, first: str, second: str) -> int:
    if has.get(f"{second}_NO_COUNT"):
        return 1
    return has.get(f"{first}_HIGH_TIME", 64) + has.get(f"{first}_LOW_TIME", 64)


def _eighths(has: Fields, name: str) -> int:
    first, second = f"{name}_CLKOUT1", _second_register(name)
    if not has.get(f"{first}_OUTPUT_ENABLE"):
        return 0
    if not has.get(f"{second}_FRAC_EN"):
        return 8 * _whole_divider(has, first, second)
    # The high time counts whole cycles of the VCO, and the rising wave form adds one where it was left out.
    half = has.get(f"{first}_HIGH_TIME", 0) + has.get(f"{second}_FRAC_WF_R", 0)
    odd = not has.get(f"{second}_FRAC_WF_R")
    return 16 * half + 8 * odd + has.get(f"{second}_FRAC", 0)


def clocking_of(has: Fields, oscillator_hz: int) -> Clocking:
    """The dividers that these fields set."""
    predivide = _whole_divider(has, "DIVCLK_DIVCLK", "DIVCLK_DIVCLK")
    multiply, divide, link = (_eighths(has, name) for name in ("CLKFBOUT", "CLKOUT0", "CLKOUT1"))
    return Clocking(oscillator_hz, predivide, multiply, divide, link // 8)
