"""The fast cores reset little and pipeline their control, so a reset is tried in every cycle."""

from pathlib import Path

import pytest
from Crypto.Cipher import AES

from slicecrypt.rtl import catalogue
from slicecrypt.sim import verilator
from slicecrypt.support import tools

HARNESS = Path(__file__).with_name("reset_sweep.cpp")
#: One for each control module, and each key expansion.
NAMES = (
    "ring128_enc",
    "ring128_long",
    "ring128_chain",
    "ring32",
    "duo32_long",
    "duo32_fast",
    "ttable32",
    "ttable128_enc",
    "tap8",
)
CORES = [catalogue.find(name) for name in NAMES]
BLOCK = bytes.fromhex("00112233445566778899aabbccddeeff")


@pytest.mark.slow
@pytest.mark.parametrize("core", CORES, ids=lambda core: core.name)
def test_a_rekey_straight_after_a_reset_in_any_cycle_gives_the_right_answer(core):
    program = verilator.program(core.design, [HARNESS], "Vcore")
    for bits in core.key_bits:
        key = bytes(range(bits // 8))
        aes = AES.new(key, AES.MODE_ECB)
        delays = core.bounds["key_setup"][bits] + 2 * core.bounds["latency"][bits] + 32
        for decrypt, answer in enumerate([aes.encrypt(BLOCK), aes.decrypt(BLOCK)][: 1 + core.decrypt]):
            lines = tools.run([program, str(delays), str(decrypt), key.hex(), BLOCK.hex()]).stdout.split()
            assert len(lines) == delays
            wrong = [delay for delay, line in enumerate(lines) if line != answer.hex()]
            assert not wrong, f"{bits} bits, decrypt={decrypt}"
