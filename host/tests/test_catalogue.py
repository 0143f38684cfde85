"""The catalogue, and users' core files."""

import json
from pathlib import Path

import pytest

from slicecrypt import InputError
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


def test_the_list_has_our_cores_first_then_the_papers_then_the_users(run_cli, tmp_path):
    (tmp_path / "cores.toml").write_text(GOOD)
    groups = run_cli("cores", "--core-file", tmp_path / "cores.toml").stdout.decode().split("\n\n")
    first, papers, own = ({line.split()[0] for line in group.splitlines()[2:]} for group in groups)
    assert {"ring32", "tap8"} <= first
    assert {"ttable32", "quark8"} <= papers
    assert first | papers == set(catalogue.load())
    assert own == {"mine"}
