"""The catalogue, and users' core files."""

import json
from pathlib import Path

import pytest

from slicecrypt import InputError
from slicecrypt.check import check
from slicecrypt.rtl import catalogue

GOOD = '[mine]\ntop = "slicecrypt_tap8"\nwidth = 8\n'


def test_cores_json_is_enough_to_synthesize_each_core(run_cli):
    cores = {core["name"]: core for core in json.loads(run_cli("cores", "--json").stdout)}
    assert {"ttable32", "tower128", "quark8", "unroll10_p3"} <= cores.keys()
    assert (cores["puffin2"]["cipher"], cores["ring128_long"]["key_bits"]) == ("puffin2", [128, 192, 256])
    for core in cores.values():
        assert all(Path(name).is_absolute() and Path(name).is_file() for name in core["files"])
        assert core["top"] in [Path(name).stem for name in core["files"]]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("width = 8\n", "outside a table"),
        ("[mine\n", "not valid TOML"),
        ("", "lists no core"),
        (GOOD.replace("mine", "tap8"), "already a core named"),
        (GOOD.replace("mine", '"my core"'), "letters, digits and underscores"),
        (GOOD.replace("8\n", "12\n"), "width is one of"),
        (GOOD + "in_flihgt = 2\n", "the nearest is 'in_flight'"),
        (GOOD + "in_flight = true\n", "in_flight can't be True"),
        (GOOD + "key_slots = 3\n", "key_slots is one of"),
        (GOOD + "mixes_slots = true\n", "needs key_slots of 2 or more"),
        (GOOD + "latency = nan\n", "one positive number"),
        (GOOD + "latency = -1\n", "one positive number"),
        (GOOD + "key_bits = [256, 128]\n", "in that order"),
        (GOOD + 'files = ["rtl\\new.v"]\n', "printable"),
        (GOOD + 'files = ["absent.v"]\n', "does not exist"),
        (GOOD + 'parameters = { "A B" = 1 }\n', "not a Verilog identifier"),
    ],
)
def test_a_bad_core_file_gets_one_line_that_names_the_cause(text, message, tmp_path):
    (tmp_path / "cores.toml").write_text(text)
    with pytest.raises(InputError, match=message) as raised:
        catalogue.load([tmp_path / "cores.toml"])
    assert "\n" not in str(raised.value)


def test_the_list_has_a_few_recommended_cores_first_and_the_users_last(run_cli, tmp_path):
    (tmp_path / "cores.toml").write_text(GOOD)
    *groups, _, names = run_cli("cores", "--core-file", tmp_path / "cores.toml").stdout.decode().split("\n\n")
    first, variants, papers, own = ({line.split()[0] for line in group.splitlines()[2:]} for group in groups)
    assert {"ring128_enc", "tap8"} <= first
    assert "ring32" in variants
    assert {"ttable32", "quark8"} <= papers
    assert first | variants | papers == set(catalogue.load())
    assert own == {"mine"}
    assert all(part in names for part in ("ring", "duo", "_enc", "_long"))


def test_every_core_has_a_style():
    assert {core.style for core in catalogue.load().values()} == set(catalogue.STYLES)


def test_escape_codes_in_a_core_file_never_reach_the_terminal(run_cli, tmp_path):
    (tmp_path / "cores.toml").write_text(GOOD + 'summary = "\\u001b[2J caf\\u00e9\\n"\nsource = "\\u009b"\n')
    shown = run_cli("cores", "--core-file", tmp_path / "cores.toml").stdout.decode()
    assert r"\x1b[2J café\n" in shown
    assert "\x1b" not in shown


def test_a_core_file_with_a_module_of_version_0_1_as_slots_top_has_all_its_slots(tmp_path):
    (tmp_path / "cores.toml").write_text(
        '[mine]\ntop = "slicecrypt_duo32"\nslots_top = "slicecrypt_duo32_slots"\nwidth = 32\ndecrypt = true\n'
        "key_slots = 2\nin_flight = 2\n"
    )
    assert check(catalogue.find("mine", [tmp_path / "cores.toml"])).blocks > 0
