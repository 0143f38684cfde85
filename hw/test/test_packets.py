"""slicecrypt_packets under Verilator, against pycryptodome's GCM and OpenSSL's other modes."""

import os
import random
from dataclasses import replace

import pytest
from Crypto.Cipher import AES
from packet_bench import NUMBERS, Engine, Packet, changed, message, resumed
from primitives import xilinx_models
from random_packets import Traffic

from slicecrypt.synth.mapping import family_macros

SEED = int(os.environ.get("SLICECRYPT_SEED", "3686"))
GCM = 1 << NUMBERS["gcm"]
KEY, OTHER, IV, NONCE = bytes(range(16)), bytes(range(16, 32)), bytes(range(64, 80)), bytes(range(96, 108))
TEXT = bytes(range(256))
[GOOD] = message("gcm", KEY, NONCE, TEXT[:37], aad=TEXT[:20])


def builds(*quick, slow=()):
    marked = [*quick, *(pytest.param(build, marks=pytest.mark.slow) for build in slow)]
    return pytest.mark.parametrize("build", marked, ids=lambda build: "-".join(map(str, build)))


# core, stream width, key slots, MODES
ALL_ROUND, NARROW, FAST = ("ring128_long", 128, 4, 127), ("duo32_long", 32, 4, 127), ("stream128", 128, 1, 15)
SMALL_GCM, SMALL_CTR = ("ring128_enc", 32, 1, GCM), ("ring128_enc", 32, 1, 4)
BLOCK_WIDE = ("model128_pipe", 32, 2, 127)


@pytest.fixture
def rng():
    print(f"seed {SEED}")
    return random.Random(SEED)


@builds(
    ALL_ROUND,
    NARROW,
    FAST,
    SMALL_GCM,
    SMALL_CTR,
    BLOCK_WIDE,
    ("model32_pipe", 64, 1, 15),  # whole blocks round a narrow core
    slow=[
        ("tap8", 64, 3, 127),
        ("ring128_chain", 64, 2, 127),
        ("tower128_pipe", 32, 2, 31),
        ("ttable32", 128, 2, 31),
        ("width64", 32, 1, GCM | 2),
        ("stream128_long", 128, 16, 31),
        ("model16", 64, 16, 127),
        *(("duo32_fast", 32, 2, 1 << mode) for mode in (4, 5, 6)),
    ],
)
def test_good_packets_are_served_among_refused_empty_cut_and_cancelled_ones(build, rng, tmp_path):
    engine = Engine(*build)
    for pauses in ((0, 0), (40, 10), (5, 70)):
        traffic = Traffic(engine, rng)
        for _ in range(80 if engine.core.width == 8 else 400):
            traffic.anything()
        engine.run(tmp_path, SEED, *pauses)
        assert not traffic.leaks(), "a secret is on the idle output"


@pytest.mark.slow
def test_ghash_is_right_from_tables_of_7_series_primitives(rng, tmp_path):
    engine = Engine("model128_pipe", 128, 1, GCM)
    files = (*engine.design.files, xilinx_models())
    engine.design = replace(engine.design, files=files, defines=engine.design.defines | family_macros("xc7"))
    traffic = Traffic(engine, rng)
    for _ in range(200):
        traffic.anything()
    assert any(outcome.result == "ok" for outcome in engine.run(tmp_path, SEED))


@builds(ALL_ROUND, NARROW)
def test_each_refusal_has_its_name_gives_only_zeros_and_spares_the_next_packet(build, tmp_path):
    engine = Engine(*build)
    gcm = GOOD
    [xts] = message("xts", KEY + OTHER, IV, TEXT[:40])
    [cbc] = message("cbc", KEY, IV, TEXT[:32])
    [ccm], [cmac] = (message(mode, KEY, NONCE, TEXT[:37]) for mode in ("ccm", "cmac"))
    first, _ = message("ccm", KEY, NONCE, TEXT[:37], aad=TEXT[:20], cuts=[16])
    refused = [
        changed(cbc, "unsupported", mode=7),
        changed(cbc, "empty_slot", slot=9),
        changed(cbc, "partial_block", [TEXT[:31]], text_bytes=31),
        changed(gcm, "partial_block", more=True),
        changed(gcm, "no_message", carry_on=True),
        changed(gcm, "empty_nonce", nonce_bytes=0),
        *(changed(gcm, "tag_length", tag_bytes=n) for n in (0, 3, 5, 11, 17)),
        *(changed(xts, "short_unit", [TEXT[:n]], text_bytes=n) for n in (0, 1, 15)),
        *(changed(ccm, "nonce_length", nonce_bytes=n) for n in (0, 6, 14, 28)),
        *(changed(ccm, "tag_length", tag_bytes=n) for n in (0, 2, 5, 15, 18)),
        *(changed(cmac, "tag_length", tag_bytes=n) for n in (0, 3, 17)),
        changed(first, "tag_length", tag_bytes=0),
        changed(first, "too_long", nonce_bytes=13, text_left=1 << 16),
        changed(first, "too_long", text_left=1 << 24),
        changed(first, "mismatch", text_left=15),
        changed(first, "mismatch", aad_left=21),
        changed(xts, "equal_keys", slot=2),
        changed(xts, "equal_keys", slot=3),
    ]
    for pauses in ((0, 0), (30, 30)):
        for slot, key in enumerate((KEY, OTHER, OTHER, OTHER)):
            engine.key(slot, key)
        for packet in refused:
            engine.send(packet, gcm, xts)
        for key, result in ((TEXT[:24], "unsupported"), (TEXT[:20], "empty_slot")):
            engine.key(3, key)
            engine.send(changed(xts, result, slot=2))
        engine.key(3, OTHER[:15] + b"!")
        engine.send(*message("xts", OTHER + OTHER[:15] + b"!", IV, TEXT[:40], slot=2))
        engine.lines += [f"K 0 {word} {int(word == 3)} 00000000" for word in (0, 1, 3)]
        engine.send(changed(cbc, "empty_slot"))
        outcomes = engine.run(tmp_path, SEED, *pauses)
        assert not any(any(outcome.data) for outcome in outcomes if outcome.failed)


@builds(ALL_ROUND, NARROW)
def test_a_packet_that_disagrees_with_its_descriptor_is_refused_and_the_next_is_served(build, tmp_path):
    engine = Engine(*build)
    kinds = [
        *(
            message("gcm", KEY, n, TEXT[:37], aad=TEXT[:20], decrypt=d)[0]
            for d in (0, 1)
            for n in (NONCE, IV)
        ),
        *(message("xts", KEY + OTHER, IV, TEXT[:40], decrypt=d)[0] for d in (0, 1)),
        *(message(mode, KEY, IV, TEXT[:48])[0] for mode in ("cbc", "ctr")),
    ]
    for pauses in ((0, 0), (30, 30)):
        engine.key(0, KEY)
        engine.key(1, OTHER)
        for packet in kinds:
            parts = [part for part in packet.sections if part]
            wrong = [parts[:n] for n in range(1, len(parts))]
            wrong += [[*parts[:-1], parts[-1][:-n]] for n in (1, 4, 8, 15)]
            wrong += [[*parts[:-1], parts[-1] + bytes(n)] for n in (1, 4, 16, 50)]
            for sections in wrong:
                engine.send(changed(packet, "mismatch", sections), packet)
            engine.send(changed(packet, "mismatch", text_bytes=1 << 23), packet)
        engine.run(tmp_path, SEED, *pauses)


@builds(ALL_ROUND, SMALL_GCM)
def test_any_changed_bit_fails_the_tag_on_the_last_beat_in_the_same_time(build, tmp_path):
    engine = Engine(*build)
    engine.key(0, KEY)
    [packet] = message("gcm", KEY, NONCE, TEXT[:20], aad=TEXT[:4], tag_bytes=13, decrypt=True)
    engine.send(*[packet] * 12)
    for section in (1, 2, 3):
        for bit in range(8 * len(packet.sections[section])):
            sections, part = list(packet.sections), packet.sections[section]
            sections[section] = (int.from_bytes(part) ^ 1 << bit).to_bytes(len(part))
            engine.send(changed(packet, "bad_tag", sections))
    forged = [outcome.cycle for outcome in engine.run(tmp_path)]
    engine.key(0, KEY)
    engine.send(*[packet] * len(forged))
    assert [outcome.cycle for outcome in engine.run(tmp_path)] == forged


@builds(ALL_ROUND)
def test_a_message_can_not_be_carried_on_once_it_is_broken(build, tmp_path):
    engine = Engine(*build)
    engine.key(0, KEY)
    engine.key(1, OTHER)
    first, second = message("gcm", KEY, NONCE, TEXT[:40], aad=TEXT[:5], cuts=[16])
    lost = changed(second, "no_message")
    engine.send(first, GOOD, lost)
    engine.send(first, changed(second, "no_message", slot=1))
    engine.send(first, changed(second, "no_message", decrypt=True, sections=[TEXT[:24], TEXT[:16]]))
    engine.send(first, changed(second, "no_message", [TEXT[:4], TEXT[:24]], aad_bytes=4))
    engine.send(changed(first, "mismatch", [TEXT[:5], TEXT[:15]]), lost)
    engine.send(first)
    engine.key(0, KEY)
    engine.send(lost, first)
    engine.key(1, KEY)  # another slot's key is no matter
    engine.send(second)
    engine.run(tmp_path)


@builds(ALL_ROUND, NARROW, FAST, SMALL_GCM)
def test_a_saved_gcm_message_resumes_after_a_wipe(build, tmp_path):
    engine = Engine(*build)
    first, second = message("gcm", KEY, TEXT[:7], TEXT[:70], aad=TEXT[:21], cuts=[32])
    engine.key(0, KEY)
    engine.send(first)
    engine.wait("X")
    engine.run(tmp_path)
    engine.lines.append("W")
    engine.send(changed(first, "empty_slot"))
    engine.key(0, KEY)
    engine.send(resumed(second, *engine.saved[0], aad_before=21, text_before=2))
    engine.run(tmp_path)


@builds(NARROW, BLOCK_WIDE)
@pytest.mark.parametrize(("mode", "aad"), [("ccm", 47), ("ccm", 0xFEFF), ("ccm", 0xFF00), ("cmac", 0)])
def test_a_saved_ccm_or_cmac_message_resumes_after_a_wipe(build, mode, aad, rng, tmp_path):
    engine = Engine(*build)
    cuts = {"cuts": [32], "aad_cuts": [16] * (aad > 0)}
    first, *rest = message(mode, KEY, NONCE, TEXT[:70], aad=rng.randbytes(aad), **cuts)
    engine.key(0, KEY)
    engine.send(first)
    engine.wait("Z", "X", "W")
    engine.run(tmp_path)
    engine.key(0, KEY)
    engine.send(resumed(rest[0], *engine.saved[0], long_aad=aad >= 0xFF00), *rest[1:])
    engine.run(tmp_path)


@builds(NARROW)
def test_the_last_packet_of_a_ccm_or_cmac_message_must_agree_with_the_first(build, tmp_path):
    engine = Engine(*build)
    engine.key(0, KEY)
    first, last = message("ccm", KEY, NONCE, TEXT[:37], cuts=[16])
    engine.send(first, changed(last, "mismatch", [TEXT[:20]], text_bytes=20))
    engine.send(first, changed(last, "tag_length", tag_bytes=8), first, last)
    first, last = message("cmac", KEY, b"", TEXT[:16], cuts=[16])
    engine.send(first, changed(last, "short_unit"))
    engine.run(tmp_path)


@builds(NARROW, BLOCK_WIDE)
@pytest.mark.parametrize("mode", ["cbc", "gcm", "xts", "ccm"])
def test_after_one_cycle_of_reset_no_port_shows_what_came_from_a_key(build, mode, tmp_path):
    engine = Engine(*build)
    engine.key(0, KEY)
    engine.key(1, OTHER)
    key, iv = KEY + OTHER * (mode == "xts"), NONCE if mode == "ccm" else IV
    engine.send(message(mode, key, iv, TEXT[:48], cuts=[16])[0])
    engine.wait("Z", "X", "R", "P 1", "X")
    engine.wait()
    engine.key(0, KEY)
    engine.send(changed(message("cbc", KEY, IV, TEXT[:16])[0], "no_message", keep_iv=True))
    engine.run(tmp_path)
    before, after = engine.saved
    assert any(before[0]) and after == (bytes(16), bytes(16))


@builds(ALL_ROUND)
def test_gcm_counts_in_32_bits_and_stops_at_its_length_limit(build, tmp_path):
    engine = Engine(*build)
    engine.key(0, KEY)
    packet = Packet({"mode": NUMBERS["gcm"], "text_bytes": 32, "more": True}, [bytes(32)])
    j0 = NONCE + (5).to_bytes(4)
    stream = AES.new(KEY, AES.MODE_ECB).encrypt(NONCE + (2).to_bytes(4) + NONCE + (3).to_bytes(4))
    engine.send(replace(resumed(packet, j0, bytes(16), text_before=2**32 - 4), expected=stream))
    engine.send(Packet(packet.fields | {"carry_on": True}, [bytes(32)], bytes(32), "too_long"))
    late = resumed(packet, j0, bytes(16), text_before=2**32 - 3)
    engine.send(replace(late, expected=stream[16:] + bytes(16), result="too_long"), GOOD)
    engine.run(tmp_path)


@builds(ALL_ROUND, FAST)
def test_cancel_in_any_cycle_keeps_the_key_and_spoils_nothing(build, tmp_path):
    engine = Engine(*build)
    engine.key(0, KEY)
    for delay in range(0, 320, 1 if build == ALL_ROUND else 7):
        packet = GOOD
        engine.lines.append(f"D {engine.descriptor(packet)}")  # its data never comes
        engine.lines += [f"P {delay}", "C", "P 2"]
        engine.wait()
        engine.send(packet)
        engine.wait()
    engine.run(tmp_path)


@builds(
    ALL_ROUND,
    NARROW,
    FAST,
    SMALL_GCM,
    SMALL_CTR,
    slow=[("stream128_long", 128, 16, 31), ("tap8", 64, 3, 127)],
)
def test_a_wipe_erases_h_its_tables_the_tweaks_and_every_slot(build, tmp_path):
    """The whole simulated state is compared after two runs that differ in all their secrets."""

    def run(seed):
        engine, rng = Engine(*build), random.Random(seed)
        keys = [rng.randbytes(engine.core.key_bits[-1] // 8) for _ in range(engine.slots)]
        for slot, key in enumerate(keys):
            engine.key(slot, key)
        for slot, key in enumerate(keys):
            for mode in filter(lambda mode: engine.offers(mode, False), NUMBERS):
                both = key + keys[slot ^ 1] if mode == "xts" and slot ^ 1 < len(keys) else key
                if mode != "xts" or both != key:
                    text, iv = (
                        rng.randbytes(64 if mode in ("ecb", "cbc") else 700),
                        rng.randbytes(13 if mode == "ccm" else 16),
                    )
                    decrypt = engine.offers(mode, True) and slot % 2 == 0
                    engine.send(*message(mode, both, iv, text, slot=slot, decrypt=decrypt))
        for mode in filter(lambda mode: engine.offers(mode, False), ("gcm", "ccm")):  # left unfinished
            engine.send(
                message(
                    mode, keys[0], rng.randbytes(12), rng.randbytes(32), aad=rng.randbytes(32), aad_cuts=[16]
                )[0]
            )
        engine.wait(f"M {tmp_path / 'before'}", "W", "P 4", f"M {tmp_path / 'after'}")
        engine.run(tmp_path)
        return [(tmp_path / name).read_bytes() for name in ("before", "after")]

    def differences(a, b):
        return {n for n in range(0, len(a), 8) if a[n : n + 8] != b[n : n + 8]}

    first, again, other = run(1), run(1), run(2)
    pointers = differences(first[1], again[1])  # the simulator's own
    assert len(differences(first[0], other[0]) - pointers) > 64, "the snapshot does not see the secrets"
    assert differences(first[1], other[1]) <= pointers


def cycles_per_packet(engine, folder, mode, size, aad=0, decrypt=False, slots=(0,), key_bytes=16):
    keys = [bytes([n]) * key_bytes for n in range(engine.slots)]
    for slot, key in enumerate(keys):
        engine.key(slot, key)
    for n in range(84):
        slot = slots[n % len(slots)]
        key = keys[0] + keys[1] if mode == "xts" else keys[slot]
        iv = n.to_bytes(12 if mode == "gcm" else 16)
        engine.send(*message(mode, key, iv, bytes(size), aad=bytes(aad), decrypt=decrypt, slot=slot))
    outcomes = engine.run(folder)
    cycles = (outcomes[83].cycle - outcomes[23].cycle) / 60
    print(f"{engine.name}, {mode}, {size} bytes: {cycles:g} cycles")
    return cycles


@pytest.mark.parametrize(
    ("build", "mode", "size", "aad", "most"),
    [
        (FAST, "ctr", 60, 0, 6),
        (FAST, "ctr", 64, 0, 6),
        (FAST, "gcm", 64, 16, 10),
        (FAST, "gcm", 1504, 16, 102),
        (ALL_ROUND, "ctr", 64, 0, 44),
        (ALL_ROUND, "xts", 64, 0, 177),
        (ALL_ROUND, "xts", 512, 0, 478),
        (NARROW, "gcm", 64, 16, 332),
        (NARROW, "xts", 64, 0, 360),
        (SMALL_GCM, "gcm", 64, 16, 77),
        (SMALL_GCM, "gcm", 1504, 16, 990),
    ],
)
@pytest.mark.parametrize("decrypt", [False, True])
def test_packets_follow_each_other_closely(build, mode, size, aad, most, decrypt, tmp_path):
    assert cycles_per_packet(Engine(*build), tmp_path, mode, size, aad, decrypt) <= most


@pytest.mark.parametrize(
    ("build", "mode", "cycles"),
    [
        (SMALL_CTR, "ctr", 10),
        (("ring128_chain", 64, 2, 127), "cbc", 11),
        (("tower128_pipe", 32, 2, 31), "ctr", 10),  # it takes its blocks two at a time
        pytest.param(("unroll2", 32, 1, 4), "ctr", 5, marks=pytest.mark.slow),
        pytest.param(("ttable32", 128, 2, 31), "cbc", 44, marks=pytest.mark.slow),
    ],
)
def test_a_long_packet_keeps_the_core_full(build, mode, cycles, tmp_path):
    short, long = (cycles_per_packet(Engine(*build), tmp_path, mode, 16 * blocks) for blocks in (12, 24))
    assert (long - short) / 12 == cycles


@builds(ALL_ROUND, NARROW)
def test_a_core_with_slots_changes_keys_with_no_key_setup(build, tmp_path):
    engine = Engine(*build)
    bounds = engine.core.bounds
    cycles = cycles_per_packet(engine, tmp_path, "ctr", 16, slots=(0, 1))
    assert cycles < bounds["latency"][128] + 20 < bounds["key_setup"][128]


@builds(slow=[("stream128_long", 128, 16, 31)])
def test_another_aes_256_key_for_each_gcm_packet_costs_nothing(build, tmp_path):
    engine = Engine(*build)
    for slots in ((0,), range(16)):
        assert cycles_per_packet(engine, tmp_path, "gcm", 64, 16, slots=slots, key_bytes=32) == 9
