"""Sets and checks the bits of a board's MMCM and clock buffers. nextpnr gets several of them wrong."""

from collections.abc import Iterator
from dataclasses import dataclass

from slicecrypt.fpga import mmcm
from slicecrypt.fpga.clocking import Clocking
from slicecrypt.route.decode import fasm
from slicecrypt.route.decode.interconnect import Interconnect, Pin
from slicecrypt.route.die.xray import Die
from slicecrypt.support.errors import CheckError

_MMCM, _BUFFER = "MMCME2_ADV", "BUFGCTRL"


@dataclass(frozen=True)
class _Tie:
    """A pin that must be at one level, and the bit that inverts it or not. X-Ray's names mislead on which."""

    pin: str
    level: int
    bit: str
    inverts_at: int


_TIES = {
    _MMCM: (
        *(_Tie(pin, 0, f"ZINV_{pin}", 1) for pin in ("RST", "PWRDWN", "PSEN", "PSINCDEC")),
        _Tie("CLKINSEL", 1, "INV_CLKINSEL", 1),
    ),
    # With these the buffer waits for its clock to be low before S0 switches it.
    _BUFFER: (
        _Tie("IGNORE0", 0, "IS_IGNORE0_INVERTED", 0),
        _Tie("IGNORE1", 1, "IS_IGNORE1_INVERTED", 0),
        _Tie("CE0", 1, "ZINV_CE0", 0),
        _Tie("CE1", 0, "ZINV_CE1", 0),
        _Tie("S1", 0, "ZINV_S1", 0),
    ),
}


@dataclass(frozen=True)
class _Site:
    name: str
    place: Pin  #: any pin of it
    prefix: str  #: of its features in its tile
    fields: dict[str, int]

    @property
    def kind(self) -> str:
        return self.place.site[0]

    def pin(self, name: str) -> Pin:
        return self.place._replace(name=name)


@dataclass(frozen=True)
class Clocks:
    """The sites of a board's clock source."""

    mmcm: str
    link_buffer: str
    engine_buffer: str
    oscillator: Pin | str  #: what drives the MMCM


def _sites(features: fasm.Features, die: Die) -> Iterator[_Site]:
    for tile, names in features.items():
        for key, site in die.sites(tile).items():
            prefix = f"{_MMCM}." if key[0] == _MMCM else f"{_BUFFER}.{_BUFFER}_{key[1]}."
            if key[0] in _TIES and f"{prefix}IN_USE" in names:
                own = {name.removeprefix(prefix): n for name, n in names.items() if name.startswith(prefix)}
                yield _Site(site, Pin(tile, key, ""), prefix, own)


def _wanted_fields(site: _Site, interconnect: Interconnect, clocking: Clocking) -> dict[str, int]:
    wanted = mmcm.fields(clocking) if site.kind == _MMCM else {"IN_USE": 1, "ZINV_S0": 1}
    for tie in _TIES[site.kind]:
        source = interconnect.source(site.pin(tie.pin))
        if source not in ("0", "1"):
            raise CheckError(f"in the bitstream, {tie.pin} of {site.name} is not tied high or low")
        if (source != str(tie.level)) == tie.inverts_at:
            wanted[tie.bit] = 1
    return wanted


def mend(text: str, die: Die, clocking: Clocking) -> str:
    """The FASM of a route, with every bit of these sites written again."""
    features = fasm.parse(text)
    interconnect, sites = Interconnect(die, features), list(_sites(features, die))
    prefixes = tuple(f"{site.place.tile}.{site.prefix}" for site in sites)
    lines = [line for line in text.splitlines() if not line.startswith(prefixes)]
    for site, prefix in zip(sites, prefixes, strict=True):
        for name, value in _wanted_fields(site, interconnect, clocking).items():
            bits = f"[{value.bit_length() - 1}:0] = {value.bit_length()}'b{value:b}"
            lines.append(f"{prefix}{name}{bits * (value > 1)}")
    return "\n".join((*lines, ""))


def check(features: fasm.Features, die: Die, clocking: Clocking) -> Clocks:
    """A CheckError unless one MMCM makes these clocks, within its limits, and each waits for its lock."""
    interconnect, sites = Interconnect(die, features), list(_sites(features, die))
    managers = [site for site in sites if site.kind == _MMCM]
    if len(managers) != 1:
        raise CheckError(f"the bitstream has {len(managers)} MMCMs, and not one")
    (manager,) = managers
    found = mmcm.clocking_of(manager.fields, clocking.oscillator_hz)
    if fault := found.beyond_mmcm():
        raise CheckError(f"in the bitstream, {fault}")
    if (found.hz, found.link_hz) != (clocking.hz, clocking.link_hz):
        raise CheckError(
            f"the bitstream's clocks are {found.hz / 1e6:g} and {found.link_hz / 1e6:g} MHz, "
            f"and not {clocking.hz / 1e6:g} and {clocking.link_hz / 1e6:g}"
        )
    for site in sites:
        wanted = _wanted_fields(site, interconnect, found)
        for name in sorted(wanted.keys() | site.fields.keys()):
            if (has := site.fields.get(name, 0)) != (right := wanted.get(name, 0)):
                what = "the loop filter" if name == "TABLE" else name
                raise CheckError(
                    f"in the bitstream, {what} of {site.name} is {has:#x}, and must be {right:#x}"
                )

    def buffer_of(output: str) -> str:
        for site in (site for site in sites if site.kind == _BUFFER):
            sources = [interconnect.source(site.pin(name)) for name in ("I0", "S0")]
            if sources == [manager.pin(output), manager.pin("LOCKED")]:
                return site.name
        raise CheckError(f"in the bitstream, the MMCM's {output} has no buffer that waits for the lock")

    if interconnect.source(manager.pin("CLKFBIN")) != manager.pin("CLKFBOUT"):
        raise CheckError("in the bitstream, the MMCM has no feedback")
    oscillator = interconnect.source(manager.pin("CLKIN1"))
    return Clocks(manager.name, buffer_of("CLKOUT1"), buffer_of("CLKOUT0"), oscillator)
