"""The C driver on the peripheral, and in the example SoC."""

import re
import shutil
import sys
from dataclasses import replace
from pathlib import Path

import cryptography_vectors
import pytest
from Crypto.Cipher import AES

from slicecrypt import vectors
from slicecrypt.device.modes import Settings
from slicecrypt.rtl import catalogue, shell
from slicecrypt.sim import verilator
from slicecrypt.support import tools
from slicecrypt.support.paths import ROOT
from slicecrypt.vectors.record import Vector

HERE = Path(__file__).parent
DRIVER = ROOT / "ip" / "driver"
NIST = Path(cryptography_vectors.__file__).parent / "ciphers" / "AES"
RISCV = "riscv64-unknown-elf-"


def nist_vectors(*modes):
    """The multi-block and two known-answer files, RFC 3686, and a counter that wraps round."""
    patterns = ("*MMT*", "*GFSbox*", "*KeySbox*", "*ctr*")
    paths = [path for mode in modes for pattern in patterns for path in sorted((NIST / mode).glob(pattern))]
    found = [record for path in paths for record in vectors.read(path) if isinstance(record, Vector)]
    ctr, counter, text = Settings(bytes(range(16)), "ctr", True), b"\xff" * 15 + b"\xfe", bytes(range(101))
    return [*found, Vector(HERE, 0, ctr, counter, text, ctr.reference(counter, text))]


def packet_vectors():
    """Samples of NIST's GCM, XTS, CCM and CMAC, and in GCM and CCM more AAD than one packet takes."""
    found = []
    for mode, step in (("gcm", 197), ("xts", 41), ("ccm", 7), ("cmac", 1)):
        paths = [path for path in vectors.nist_files(mode) if "128." in path.name]
        found += [record for record in vectors.read_all(paths) if isinstance(record, Vector)][::step]
    forged = replace(
        found[-1], settings=replace(found[-1].settings, decrypt=True), tag=bytes(16), forged=True
    )
    key, aad, long = bytes(range(16)), bytes(range(251)) * 262, []
    for mode, number, nonce in (("gcm", AES.MODE_GCM, key), ("ccm", AES.MODE_CCM, key[:13])):
        text, tag = AES.new(key, number, nonce=nonce).update(aad).encrypt_and_digest(key * 6)
        long.append(Vector(HERE, 0, Settings(key, mode, False), nonce, key * 6, text, aad=aad, tag=tag))
    return [*found, forged], long


def written(records, path):
    lines = (
        (
            *(v.settings.mode, "decrypt" if v.settings.decrypt else "encrypt"),
            *(part.hex() or "-" for part in (v.settings.key, v.iv, v.given)),
            "forged" if v.forged else v.expected.hex() or "-",
            *(part.hex() or "-" for part in (v.aad, v.tag) if v.tag),
        )
        for v in records
    )
    path.write_text("".join(" ".join(line) + "\n" for line in lines))
    return path


def test_the_driver_is_clean_c99(tmp_path):
    flags = ("-std=c99", "-pedantic", "-Wall", "-Wextra", "-Wconversion", "-Werror", "-O2")
    done = tools.run(["gcc", *flags, "-c", DRIVER / "slicecrypt.c"], cwd=tmp_path, check=False)
    assert done.returncode == 0, done.stdout


needs_riscv = pytest.mark.skipif(not tools.find(f"{RISCV}gcc"), reason=f"{RISCV}gcc is not installed")


@needs_riscv
@pytest.mark.parametrize("level", ["-O0", "-Os", "-O3"])
def test_the_driver_needs_no_library(level, tmp_path):
    flags = ("-march=rv32i", "-mabi=ilp32", "-ffreestanding", level)
    tools.run([f"{RISCV}gcc", *flags, "-c", DRIVER / "slicecrypt.c"], cwd=tmp_path)
    symbols = tools.run([f"{RISCV}nm", "slicecrypt.o"], cwd=tmp_path).stdout
    assert " T slicecrypt_gcm_decrypt" in symbols and " U " not in symbols


@needs_riscv
@pytest.mark.parametrize(
    "modes", ["ecb,cbc,ctr", pytest.param("gcm,ctr,xts,ccm,cmac", marks=pytest.mark.slow)]
)
def test_the_example_soc_gives_right_answers_in_200_cycles_a_block(modes):
    report = tools.run([sys.executable, ROOT / "examples/picorv32_soc/run.py", "--modes", modes]).stdout
    print(report)
    cycles = {what: int(count) for count, what in re.findall(r"(\d+)  (.*)", report)}
    blocks = [count for what, count in cycles.items() if what.endswith("a block")]
    assert (
        report.endswith("All answers are right.\n")
        and len(blocks) == 4 + 2 * ("ccm" in modes)
        and max(blocks) <= 200
    )
    assert cycles["a new IV"] < cycles["a new key and IV"] / 2


def check_driver(name, records, folder, every_way=True):
    """The driver on the peripheral, once through the registers, or in every way that it has."""
    core = catalogue.find(name)
    # Under this name the harness includes it, after its own way to the bus.
    source = Path(shutil.copy(DRIVER / "slicecrypt.c", folder / "driver.inc"))
    harness = [HERE / "driver_harness.cpp", source, *sorted(DRIVER.glob("*.h"))]
    program = verilator.program(shell.around(core, "slicecrypt_axil", MODES=127), harness, "Vaes")
    done = tools.run(
        [program, written(records, folder / "vectors"), *["once"] * (not every_way)], check=False
    )
    served = sum(
        s.key_bits in core.key_bits
        and (core.decrypt or not s.decrypt or s.mode in ("ctr", "gcm", "ccm", "cmac"))
        for s in (record.settings for record in records)
    )
    assert (done.returncode, done.stdout) == (0, f"{served} passed, {len(records) - served} unsupported\n")
    return served


@pytest.mark.parametrize("name", ["ttable32", pytest.param("tap8", marks=pytest.mark.slow)])
def test_the_driver_passes_nist_on_the_peripheral_and_refuses_what_the_core_lacks(name, tmp_path):
    samples, long = packet_vectors()
    assert check_driver(name, [*nist_vectors("ECB", "CBC", "CTR"), *samples], tmp_path) > 200
    assert check_driver(name, long, tmp_path, every_way=False) == 2
