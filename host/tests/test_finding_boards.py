"""Port discovery and `doctor`, with a made-up list of ports."""

import json
import os

import pytest
from serial.tools import list_ports
from serial.tools.list_ports_common import ListPortInfo

from slicecrypt.cli import main
from slicecrypt.cli import port as port_option
from slicecrypt.fpga import doctor, ports
from slicecrypt.support.errors import LinkError


def port(device, serial="210319A", location=None, ids=(0x0403, 0x6010)):
    made = ListPortInfo(device, skip_link_detection=True)
    (made.vid, made.pid), made.serial_number, made.location = ids, serial, location
    return made


LINUX = [port("/made/up/ttyUSB0", location="1-2:1.0"), port("/made/up/ttyUSB1", location="1-2:1.1")]
OTHERS = [port("/made/up/ttyS0", None, ids=(None, None)), port("/made/up/ttyACM0", "7", ids=(0x2341, 0x43))]


@pytest.fixture
def plugged(monkeypatch, tmp_path):
    listed = []
    monkeypatch.setattr(list_ports, "comports", lambda: listed)
    monkeypatch.setattr(doctor, "USB_DEVICES", tmp_path / "usb")
    monkeypatch.setattr(doctor, "UDEV_RULES", [tmp_path])
    return listed


@pytest.mark.parametrize(
    "channels",
    [
        LINUX,
        LINUX[1:],  # a programmer has taken the first channel
        [port("COM3", "210319AA"), port("COM4", "210319AB")],
        [port(f"/made/up/cu.usbserial-210319A{n}", location="20-1") for n in (0, 1)],
    ],
)
def test_the_second_channel_of_an_ft2232_is_the_board(channels, plugged):
    plugged += [*OTHERS, *channels]
    assert ports.discover() == channels[-1].device


def test_a_command_without_port_opens_the_board_that_was_found(plugged, monkeypatch, capsys):
    def connect(name, **_):
        raise LinkError(f"asked for {name}")

    monkeypatch.setattr(port_option, "connect", connect)
    plugged += OTHERS
    assert main(["info"]) == 3
    assert (
        "no board was found" in (err := capsys.readouterr().err) and "ttyACM0" in err and "ttyS0" not in err
    )
    plugged += LINUX
    assert main(["info", "--json"]) == 3
    out, err = capsys.readouterr()
    assert not out and "asked for /made/up/ttyUSB1" in err
    plugged.append(port("/made/up/ttyUSB3", "second", "1-3:1.1"))
    assert main(["info"]) == 2
    assert "/made/up/ttyUSB1 (210319A), /made/up/ttyUSB3 (second)" in capsys.readouterr().err


def test_doctor_explains_a_port_that_the_user_may_not_open(plugged, monkeypatch):
    plugged += LINUX
    monkeypatch.setattr(os, "access", lambda path, mode: path.endswith("0"))
    jtag, uart = doctor.find_ports()
    assert jtag.ok and "JTAG" in jtag.detail
    assert not uart.ok and "usermod -aG dialout" in uart.remedy


def test_doctor_explains_an_adapter_without_its_serial_driver(plugged, tmp_path):
    assert "plug it in" in next(doctor.find_ports()).remedy
    (tmp_path / "usb/1-2").mkdir(parents=True)
    (tmp_path / "usb/1-2/idVendor").write_text("0403\n")
    (tmp_path / "usb/1-2/idProduct").write_text("6010\n")
    assert "modprobe ftdi_sio" in next(doctor.find_ports()).remedy


def test_doctor_looks_for_a_rule_that_opens_the_cable(plugged, tmp_path, monkeypatch):
    monkeypatch.setattr(doctor.sys, "platform", "linux")
    match = 'ATTRS{idVendor}=="0403", ATTRS{idProduct}=="6010"'
    (tmp_path / "a.rules").write_text(f'{match}, ENV{{IGNORE}}="1"\n')
    assert "install_drivers" in next(doctor.find_cable_driver()).remedy
    (tmp_path / "b.rules").write_text(f'{match}, MODE="664"\n')
    assert next(doctor.find_cable_driver()).ok


def test_doctor_says_what_to_install_and_still_exits_0(plugged, monkeypatch, capsys):
    monkeypatch.setattr(doctor.tools, "find", lambda name: None)
    monkeypatch.setattr(doctor.vendor.Program, "find", lambda self: None)
    assert main(["doctor", "--json"]) == 0
    found = {tool["name"]: tool for tool in json.loads(capsys.readouterr().out)["tools"]}
    for name in ("yosys", "verilator", "Vivado", "ISE", "openFPGALoader"):
        assert not found[name]["ok"] and "install" in found[name]["remedy"]
    assert main(["doctor"]) == 0
    assert "NO  Vivado" in capsys.readouterr().out
