"""The packaging for Vivado's block designer."""

import re

import fake_vendor
import pytest

from slicecrypt.device.registers import REGISTERS
from slicecrypt.rtl import catalogue
from slicecrypt.support import tools
from slicecrypt.support.paths import ROOT, RTL


@pytest.fixture
def fake(tmp_path, monkeypatch):
    return fake_vendor.set_up(tmp_path / "vendor", monkeypatch)


def head_of(path):
    """A module's parameters and ports."""
    head = path.read_text().partition("\n);")[0]
    return set(re.findall(r"parameter +(\w+)", head)), re.findall(
        r"put +(?:wire|reg) +(?:\[.*\] )?(\w+)", head
    )


def test_the_packaged_ips_have_every_source_and_name_only_what_their_modules_have(fake, tmp_path):
    done = fake.tcl("vivado", ROOT / "ip/vivado/package.tcl", "my ip; [x]", cwd=tmp_path)
    assert done.returncode == 0, done.stdout
    sources = {path.name for path in RTL.rglob("*.v*")}
    assert {call[0] for call in fake.calls("ipx::add_file")} == {f"src/{name}" for name in sources}
    shown, buses = [], []
    for top, register_clock in (("slicecrypt_axil", "aclk"), ("slicecrypt_axil_two_clocks", "s_axil_aclk")):
        folder = tmp_path / "my ip; [x]" / top / "src"
        assert {path.name for path in folder.iterdir()} == sources
        for name, primitive in (("byte_ram", "RAM32M"), ("block_ram", "RAMB18E1")):
            assert (
                f"{primitive} " in tools.run(["verilator", "-E", f"slicecrypt_{name}.v"], cwd=folder).stdout
            )
        parameters, ports = head_of(folder / f"{top}.v")
        shown += parameters - {"CLOCK_HZ"}
        assert {port[:6] for port in ports if "_ax" in port} == {"s_axil", "s_axis", "m_axis"}
        assert {"irq", "aclk", register_clock} <= set(ports)
        buses += [("s_axil", register_clock), ("s_axis", "aclk"), ("m_axis", "aclk")]
    assert sorted(call[1] for call in fake.calls("ipgui::get_guiparamspec")) == sorted(shown)
    associated = fake.calls("ipx::associate_bus_interfaces")
    assert [(call[1], call[3]) for call in associated if "-remove" not in call] == buses
    assert [call[0] for call in fake.calls("ipx::infer_bus_interface")] == ["irq", "irq"]
    assert [call[1].endswith("two_clocks.xdc") for call in fake.calls("add_files")] == [False, True]

    settings = {call[-1]: call[1] for call in reversed(fake.calls("set_property")) if call[0] == "-dict"}
    choices = re.search(r"value_validation_list \{(.*)\}", settings["CORE"])[1].split(" ")
    assert choices == [core.name for core in catalogue.load().values() if core.cipher == "aes"]
    modes = re.search(r"value_validation_pairs \{(.*)\}", settings["MODES"])[1].split(" ")
    choices = dict(zip(modes[::2], map(int, modes[1::2]), strict=True))
    assert (len(choices), choices["ECB_CBC_CTR"], choices["GCM"], choices["CTR_XTS"]) == (127, 7, 8, 20)
    assert (choices["CCM"], choices["CMAC"]) == (32, 64)
    assert len(fake.calls("ipx::add_register")) == 2 * sum(register.words for register in REGISTERS.values())
    assert settings["STATUS"] == "address_offset 0xc0 size 32 access read-only"
    assert settings["KEY7"] == "address_offset 0x9c size 32 access write-only"
