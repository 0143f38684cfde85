"""Builds the firmware and the SoC, and runs them under Verilator."""

import argparse
import random
import struct
import subprocess
import tempfile
from dataclasses import replace
from pathlib import Path

import pythondata_cpu_picorv32
from Crypto.Cipher import AES
from Crypto.Hash import CMAC

from slicecrypt.device.modes import Settings, mode_mask
from slicecrypt.rtl import catalogue, shell
from slicecrypt.sim import verilator
from slicecrypt.support import tools
from slicecrypt.support.errors import CheckError
from slicecrypt.support.paths import ROOT
from slicecrypt.support.program import exit_status

HERE, DRIVER = Path(__file__).resolve().parent, ROOT / "ip" / "driver"
CPU = Path(pythondata_cpu_picorv32.data_location) / "picorv32.v"
TOOLS = "riscv64-unknown-elf-"
FLAGS = ("-march=rv32i", "-mabi=ilp32", "-O2", "-ffreestanding", "-nostdlib", "-Wall", "-Wextra", "-Werror")
BYTES = 2048


def answers() -> str:
    """A header with the firmware's inputs, and what pycryptodome makes of them."""
    key, iv, plain = map(random.Random(0).randbytes, (32, 16, BYTES))
    arrays = {"KEY": key, "IV": iv, "PLAIN": plain, "XTS": Settings(key, "xts", False).reference(iv, plain)}
    for mode in ("ecb", "cbc", "ctr"):
        arrays[mode.upper()] = Settings(key[:16], mode, False).reference(iv, plain)
    for name, mode in (("GCM", AES.MODE_GCM), ("CCM", AES.MODE_CCM)):
        cipher = AES.new(key[:16], mode, nonce=iv[:12]).update(plain[:16])
        arrays[name] = b"".join(cipher.encrypt_and_digest(plain))
    arrays["CMAC"] = CMAC.new(key[:16], plain, AES).digest()
    return "".join(
        f"static const _Alignas(4) unsigned char {name}[] = {{{', '.join(map(str, data))}}};\n"
        for name, data in arrays.items()
    )


def build_firmware(folder: Path) -> None:
    (folder / "answers.h").write_text(answers())
    sources = (HERE / "firmware.c", DRIVER / "slicecrypt.c")
    linking = ("-T", HERE / "firmware.ld", "-Wl,--entry=reset,--no-warn-rwx-segments", "-o", "firmware")
    tools.run([f"{TOOLS}gcc", *FLAGS, "-I.", "-I", DRIVER, *sources, *linking], cwd=folder)
    tools.run([f"{TOOLS}objcopy", "-O", "binary", "firmware"], cwd=folder)
    words = struct.iter_unpack("<I", (folder / "firmware").read_bytes())
    (folder / "firmware.hex").write_text("".join(f"{word:08x}\n" for (word,) in words))


def run(core: str, modes: str) -> None:
    design = shell.around(catalogue.find(core), "soc", [HERE / "soc.v"], MODES=mode_mask(modes.split(",")))
    with tempfile.TemporaryDirectory() as folder:
        build_firmware(Path(folder))
        program = verilator.program(
            replace(design, files=(*design.files, CPU)), [HERE / "console.cpp"], "Vsoc"
        )
        if subprocess.run([program], cwd=folder).returncode:
            raise CheckError("the SoC failed")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--core", default="duo32")
    parser.add_argument("--modes", default="ecb,cbc,ctr", help="add gcm, xts, ccm or cmac")
    args = parser.parse_args()
    raise SystemExit(exit_status(lambda: run(args.core, args.modes)))
