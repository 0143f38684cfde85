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
