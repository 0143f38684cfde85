"""What is under ip/: the C driver and the packaging for Vivado's block designer."""

import re
import shutil
import sys
from pathlib import Path

import cryptography_vectors
import fake_vendor
import pytest
from Crypto.Cipher import AES

from slicecrypt import vectors
from slicecrypt.device.modes import Settings
from slicecrypt.device.registers import REGISTERS
from slicecrypt.rtl import catalogue, shell
from slicecrypt.sim import verilator
from slicecrypt.support import tools
from slicecrypt.support.paths import ROOT, RTL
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


def packet_vectors(step=1):
    """NIST's GCM and XTS, and more AAD than one packet takes."""
    paths = [*sorted(NIST.glob("GCM/*.rsp")), *sorted(NIST.glob("XTS/*/*.rsp"))]
    paths = [path for path in paths if step == 1 or "128." in path.name]
    found = [record for path in paths for record in vectors.read(path) if isinstance(record, Vector)][::step]
    key, aad = bytes(range(16)), bytes(range(251)) * 262
    text, tag = AES.new(key, AES.MODE_GCM, nonce=key).update(aad).encrypt_and_digest(key)
    return found, Vector(HERE, 0, Settings(key, "gcm", False), key, key, text, aad=aad, tag=tag)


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
@pytest.mark.parametrize("modes", ["ecb,cbc,ctr", pytest.param("ctr,gcm,xts", marks=pytest.mark.slow)])
def test_the_example_soc_gives_right_answers_in_200_cycles_a_block(modes):
    report = tools.run([sys.executable, ROOT / "examples/picorv32_soc/run.py", "--modes", modes]).stdout
    print(report)
    cycles = {what: int(count) for count, what in re.findall(r"(\d+)  (.*)", report)}
    blocks = [count for what, count in cycles.items() if what.endswith("a block")]
    assert report.endswith("All answers are right.\n") and len(blocks) == 4 and max(blocks) <= 200
    assert cycles["a new IV"] < cycles["a new key and IV"] / 2


def check_driver(name, records, folder, every_way=True):
    """The driver on the peripheral, once through the registers, or in every way that it has."""
    core = catalogue.find(name)
    # Under this name the harness includes it, after its own way to the bus.
    source = Path(shutil.copy(DRIVER / "slicecrypt.c", folder / "driver.inc"))
    harness = [HERE / "driver_harness.cpp", source, *sorted(DRIVER.glob("*.h"))]
    program = verilator.program(shell.around(core, "slicecrypt_axil", MODES=31), harness, "Vaes")
    done = tools.run(
        [program, written(records, folder / "vectors"), *["once"] * (not every_way)], check=False
    )
    served = sum(
        s.key_bits in core.key_bits and (core.decrypt or not s.decrypt or s.mode in ("ctr", "gcm"))
        for s in (record.settings for record in records)
    )
    assert (done.returncode, done.stdout) == (0, f"{served} passed, {len(records) - served} unsupported\n")
    return served


@pytest.mark.parametrize(
    "name", ["ttable32", *(pytest.param(name, marks=pytest.mark.slow) for name in ("tap8", "ring128_long"))]
)
def test_the_driver_passes_nist_on_the_peripheral_and_refuses_what_the_core_lacks(name, tmp_path):
    samples, long = packet_vectors(step=97)
    assert check_driver(name, [*nist_vectors("ECB", "CBC", "CTR"), *samples], tmp_path) > 200
    assert check_driver(name, [long], tmp_path, every_way=False) == 1


@pytest.mark.slow
def test_all_of_nists_gcm_and_xts_files_pass_on_ring128_long(tmp_path):
    assert check_driver("ring128_long", packet_vectors()[0], tmp_path, every_way=False) == 47_250 + 2_800


@pytest.fixture
def fake(tmp_path, monkeypatch):
    return fake_vendor.set_up(tmp_path / "vendor", monkeypatch)


def test_the_packaged_ip_has_every_core_and_names_only_what_the_peripheral_has(fake, tmp_path):
    done = fake.tcl("vivado", ROOT / "ip/vivado/package.tcl", "my ip; [x]", cwd=tmp_path)
    assert done.returncode == 0, done.stdout
    copied = {path.name for path in (tmp_path / "my ip; [x]/slicecrypt_axil/src").iterdir()}
    assert copied == {path.name for path in RTL.rglob("*.v")}
    for name, primitive in (("byte_ram", "RAM32M"), ("block_ram", "RAMB18E1")):
        source = tmp_path / f"my ip; [x]/slicecrypt_axil/src/slicecrypt_{name}.v"
        assert f"{primitive} " in tools.run(["verilator", "-E", source.name], cwd=source.parent).stdout

    head = (RTL / "bus/slicecrypt_axil.v").read_text().partition("\n);")[0]
    parameters = set(re.findall(r"parameter +(\w+)", head))
    ports = re.findall(r"put +(?:wire|reg) +(?:\[.*\] )?(\w+)", head)
    assert {call[1] for call in fake.calls("ipgui::get_guiparamspec")} == parameters - {"CLOCK_HZ"}
    associated = {call[1]: call[3] for call in fake.calls("ipx::associate_bus_interfaces")}
    assert associated == {port.rpartition("_")[0]: "aclk" for port in ports if "_ax" in port}
    assert fake.calls("ipx::infer_bus_interface")[0][0] == "irq" and {"irq", "aclk"} <= set(ports)

    settings = {call[-1]: call[1] for call in reversed(fake.calls("set_property")) if call[0] == "-dict"}
    choices = re.search(r"value_validation_list \{(.*)\}", settings["CORE"])[1].split(" ")
    assert choices == [core.name for core in catalogue.load().values() if core.cipher == "aes"]
    modes = re.search(r"value_validation_pairs \{(.*)\}", settings["MODES"])[1].split(" ")
    choices = dict(zip(modes[::2], map(int, modes[1::2]), strict=True))
    assert (len(choices), choices["ECB_CBC_CTR"], choices["GCM"], choices["CTR_XTS"]) == (31, 7, 8, 20)
    assert len(fake.calls("ipx::add_register")) == sum(register.words for register in REGISTERS.values())
    assert settings["STATUS"] == "address_offset 0xc0 size 32 access read-only"
    assert settings["KEY7"] == "address_offset 0x9c size 32 access write-only"
