"""The lists and tables under ip/: the driver's registers and the packager's settings."""

from collections.abc import Iterator
from pathlib import Path

from slicecrypt.dev.gen import banner
from slicecrypt.device.modes import ALL_MODES
from slicecrypt.device.registers import ERRORS, MAGIC, REGISTERS, RESULTS, TIMER_SOURCES, VERSION
from slicecrypt.rtl import catalogue
from slicecrypt.support.paths import ROOT
from slicecrypt.support.version import __version__

_ACCESS = {"r": "read-only", "w": "write-only", "rw": "read-write"}
_RESULT_ERRORS = 32  #: past every code that STATUS.ERROR can hold


def _c_header() -> Iterator[str]:
    def define(name: str, value: object) -> str:
        return f"#define SLICECRYPT_{name.upper():32} {value}"

    yield "// See docs/registers.md. REG_x is a byte offset, x_FIELD a mask, x_FIELD_SHIFT its lowest bit."
    yield "#ifndef SLICECRYPT_REGISTERS_H\n#define SLICECRYPT_REGISTERS_H\n"
    yield define("MAGIC", f"0x{MAGIC:08x}u")
    yield define("VERSION", f"{VERSION}u")
    yield from (define(f"MODE_{name}", f"{value}u") for name, value in ALL_MODES.items())
    yield from (define(f"TIME_{name}", f"{code.value}u") for name, code in TIMER_SOURCES.items())
    for register in REGISTERS.values():
        yield "\n" + define(f"REG_{register.name}", f"0x{register.offset:02x}u")
        if register.words > 1:
            yield define(f"{register.name}_WORDS", f"{register.words}u")
        for name, field in register.fields.items():
            yield define(f"{register.name}_{name}", f"0x{(1 << field.width) - 1 << field.low:x}u")
            yield define(f"{register.name}_{name}_SHIFT", field.low)
    yield ""
    yield from (define(f"ERROR_{name}", code.value) for name, code in ERRORS.items())
    yield "\n#define SLICECRYPT_FOR_EACH_ERROR(X) \\"
    yield " \\\n".join(f'    X({code.value}, "{code.doc}")' for code in ERRORS.values())
    yield ""
    yield from (define(f"RESULT_{name}", f"{code.value}u") for name, code in RESULTS.items())
    own = {name: code for name, code in RESULTS.items() if code.value and name not in ERRORS}
    yield "\n// The driver gives each result as the error of the same name."
    yield from (define(f"ERROR_{name}", _RESULT_ERRORS + code.value) for name, code in own.items())
    yield "\n#define SLICECRYPT_FOR_EACH_RESULT(X) \\"
    yield " \\\n".join(f"    X({name.upper()})" for name, code in RESULTS.items() if code.value)
    yield "\n#define SLICECRYPT_FOR_EACH_PACKET_ERROR(X) \\"
    yield " \\\n".join(f'    X({_RESULT_ERRORS + code.value}, "{code.doc}")' for code in own.values())
    yield "\n#endif"


def _tcl_settings() -> Iterator[str]:
    yield f"set version {__version__}"
    yield "set cores {"
    yield from (f"    {core.name}" for core in catalogue.load().values() if core.cipher == "aes")
    yield "}\n# label, MODES\nset mode_choices {"
    for mask in sorted(range(1, 1 << len(ALL_MODES)), key=int.bit_count):
        yield f"    {'_'.join(name.upper() for name, bit in ALL_MODES.items() if mask >> bit & 1)} {mask}"
    yield "}\n# name, offset, access\nset registers {"
    for r in REGISTERS.values():
        for word in range(r.words):
            yield f"    {r.name}{word if r.words > 1 else ''} 0x{r.offset + 4 * word:02x} {_ACCESS[r.access]}"
    yield "}"


def files() -> dict[Path, str]:
    return {
        ROOT / "ip" / path: banner(__name__, comment) + "\n".join(lines) + "\n"
        for path, comment, lines in (
            ("driver/slicecrypt_registers.h", "//", _c_header()),
            ("vivado/settings.tcl", "#", _tcl_settings()),
        )
    }
