"""ip/hls: the C++ in both styles, its script, and reading its reports."""

import json
import random
import re
import shutil
from importlib.util import find_spec
from pathlib import Path

import fake_vendor
import pytest
from Crypto.Cipher import AES

from slicecrypt import reports, vectors
from slicecrypt.cli import main
from slicecrypt.support import tools
from slicecrypt.support.errors import InputError
from slicecrypt.support.paths import ROOT

HLS = ROOT / "ip" / "hls"
STYLES = {"ttable": (), "composite": ("-DSLICECRYPT_COMPOSITE_FIELD",)}


def vector_lines(nist):
    """NIST's CBC and RFC 3686, then CTR of many lengths, with a counter that wraps."""
    patterns = ("CBC/*MMT*", "CBC/*GFSbox*", "CBC/*KeySbox*", "CTR/*")
    for v in vectors.read_all([path for pattern in patterns for path in sorted(nist.glob(pattern))]):
        yield v.settings.mode, v.settings.decrypt, v.settings.key, v.iv, v.given, v.expected
    rng = random.Random(197)
    for size in range(1, 150, 7):
        key, counter, text = rng.randbytes(16 + 8 * (size % 3)), b"\xff" * 15 + b"\xfd", rng.randbytes(size)
        answer = AES.new(key, AES.MODE_CTR, nonce=b"", initial_value=counter).encrypt(text)
        yield "ctr", size % 2, key, counter, text, answer


def compiled(folder, style, source=HLS):
    if not (package := find_spec("hls4ml")):
        pytest.skip("hls4ml, which carries ap_int.h, is not installed")
    headers = Path(package.origin).parent / "templates" / "vivado" / "ap_types"
    flags = ("-std=c++14", "-Wall", "-Werror", "-Wno-unknown-pragmas", "-Wno-unused-label", *STYLES[style])
    includes = ("-isystem", headers, "-I", Path(__file__).parent / "hls_include")
    sources = (source / "slicecrypt_hls.cpp", source / "testbench.cpp")
    tools.run(["g++", *flags, *includes, *sources, "-o", folder / "bench"])
    return folder / "bench"


@pytest.mark.parametrize("style", STYLES)
def test_the_test_bench_passes_nist_and_fails_on_a_wrong_vector(style, nist, tmp_path):
    bench, path = compiled(tmp_path, style), tmp_path / "vectors"
    assert tools.run([bench], cwd=HLS).stdout.startswith("12 vectors;")
    tools.run([bench, "--timed"])
    lines = [
        " ".join((mode, "decrypt" if decrypt else "encrypt", *(part.hex() for part in parts)))
        for mode, decrypt, *parts in vector_lines(nist)
    ]
    path.write_text("\n".join(lines))
    assert tools.run([bench, path]).stdout.startswith(f"{len(lines)} vectors;")
    path.write_text((HLS / "vectors.txt").read_text().replace(" 7649abac", " 7649abad"))
    done = tools.run([bench, path], check=False)
    assert done.returncode == 1 and "2 failed" in done.stdout
    assert tools.run([bench, "absent"], check=False).returncode == 1


def test_a_wipe_leaves_the_same_state_whatever_the_key_and_text_were(tmp_path):
    """A copy of the core prints its state as each start ends."""
    source = Path(shutil.copytree(HLS, tmp_path / "hls"))
    text = (source / "slicecrypt_hls.cpp").read_text()
    statics = re.findall(r"static Block ([^;]*);", text)
    arrays = re.findall(r"(\w+)\[", " ".join(statics))
    assert [*arrays, "chain"] == ["round_keys", "states", "masks", statics[-1]]
    shown = "".join(f"for (auto &block : {name}) std::cout << block.to_string(16);" for name in arrays)
    dump = f'std::cout << "state " << command << " " << chain.to_string(16); {shown} std::cout << "\\n";'
    (source / "slicecrypt_hls.cpp").write_text(text.replace("} while (!last);", f"}} while (!last); {dump}"))
    bench = (source / "testbench.cpp").read_text()
    again = (
        'run_wipe(); send(LOAD, CBC | DECRYPT, "another key, too", "and another IV..", std::string(96, 1));'
    )
    (source / "testbench.cpp").write_text(
        bench.replace("    run_wipe();", f'{again} send(WIPE, 0, "", "", "");')
    )
    lines = tools.run([compiled(tmp_path, "ttable", source)], cwd=HLS).stdout.splitlines()
    loaded, wiped = ([line for line in lines if line.startswith(f"state {command} ")] for command in (1, 2))
    assert len(set(loaded)) > 10
    assert len(wiped) == 2 and wiped[0] == wiped[1]


def test_the_bus_reaches_no_argument_but_the_command():
    arguments = re.search(r"slicecrypt_hls\((.*?)\)", (HLS / "slicecrypt_hls.h").read_text(), re.DOTALL)[1]
    interfaces = re.findall(r"INTERFACE (\w+) port=(\w+)", (HLS / "slicecrypt_hls.cpp").read_text())
    assert [port for _, port in interfaces] == [*re.findall(r"(\w+)(?:,|$)", arguments), "return"]
    assert [port for kind, port in interfaces if kind != "axis"] == ["command", "return"]


def test_each_memory_is_defined_just_before_its_pragma():
    text = "".join((HLS / name).read_text() for name in ("rounds.h", "slicecrypt_hls.cpp"))
    bound = re.findall(r"BIND_STORAGE variable=(\w+)", text)
    assert {"t_table", "sbox"} < set(bound)
    for name in bound:
        assert re.search(
            rf"\n +static [^\n]*\b{name}\[[^\n]*\n(#pragma.*\n)*#pragma HLS BIND_STORAGE variable={name} ",
            text,
        )


def test_the_script_runs_the_steps_and_the_style_that_are_asked_for(tmp_path, monkeypatch):
    fake = fake_vendor.set_up(tmp_path / "vendor", monkeypatch)
    script = Path(shutil.copytree(HLS, tmp_path / "a b; [c]")) / "run.tcl"
    for style in STYLES:  # open_project would make them
        (tmp_path / f"slicecrypt_hls_{style}").mkdir()

    def run(**settings):
        with monkeypatch.context() as patch:
            for name, value in settings.items():
                patch.setenv(f"HLS_{name}", value)
            status = fake.tcl("hls", script, cwd=tmp_path).returncode
        return status, [len(fake.calls(f"{step}_design")) for step in ("csim", "csynth", "cosim", "export")]

    assert run() == (0, [1, 1, 2, 1])
    record = json.loads((tmp_path / "slicecrypt_hls_ttable/slicecrypt.json").read_text())
    assert f"16 + {record['timed_blocks']}" in (HLS / "testbench.cpp").read_text()
    assert "COMPOSITE" not in str(fake.calls("add_files"))
    assert run(STEPS="impl", STYLE="composite", PART="xc7s50csga324-1") == (0, [1, 2, 2, 2])
    assert fake.calls("export_design")[-1][:2] == ["-flow", "impl"]
    assert STYLES["composite"][0] in fake.calls("add_files")[-2]
    assert fake.calls("set_part")[-1] == ["xc7s50csga324-1"]
    assert run(STEPS="csim") == (0, [2, 2, 2, 2])
    assert not (tmp_path / "slicecrypt_hls_ttable/slicecrypt.json").exists()
    assert run(STEPS="synth")[0] == run(STYLE="tower")[0] == 2


# Made-up figures, in the layout of public reports from releases 2016 to 2025.
EXPORT = """

Implementation tool: Xilinx Vivado v.2023.2
Project:             slicecrypt_hls_ttable
Solution:            solution
Device target:       xc7a35t-cpg236-1
Report date:         Thu Jan 01 00:00:00 UTC 2026

#=== Post-Implementation Resource usage ===
SLICE:          500
LUT:           1400
FF:            1900
DSP:              0
BRAM:            18
URAM:             0
LATCH:            0
SRL:              0
CLB:              0

#=== Final timing ===
CP required:                     4.000
CP achieved post-synthesis:      4.500
CP achieved post-implementation: 5.000
Timing not met
"""
RULE = "+----------+----------+--------+--------+----------------------+\n"
COSIM = f"""Report time       : Thu Jan  1 00:00:00 UTC 2026.
Solution          : solution.
Simulation tool   : xsim.

{RULE}|          |          | Latency(Clock Cycles) | Interval(Clock Cycles) | Total Execution Time |
{RULE}|      VHDL|        NA|   NA|   NA|   NA|   NA|   NA|   NA|    NA|
|   Verilog|      Pass|  260| 1950| 4356|  261|  750| 1240|  5857|
{RULE}"""


@pytest.fixture
def project(tmp_path):
    files = {
        "slicecrypt.json": '{"format_version": 1, "style": "ttable", "timed_blocks": 256}',
        "solution/sim/report/slicecrypt_hls_cosim.rpt": COSIM,
        "solution/impl/report/verilog/slicecrypt_hls_export.rpt": EXPORT,
    }
    for name, text in files.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(text)
    return tmp_path


def test_reports_reads_the_implementation_and_the_co_simulation(project, capsys):
    assert main(["reports", "--json", *map(str, project.rglob("*.rpt"))]) == 0
    found = json.loads(capsys.readouterr().out)
    wanted = {"tool": "vitis_hls", "slices": 500, "bram36": 9, "min_period_ns": 5, "timing_met": False}
    assert found | wanted | {"min_latency": 260, "latency": 4356, "passed": True} == found


@pytest.mark.parametrize("text", [EXPORT, COSIM], ids=["export", "cosim"])
def test_a_cut_report_is_refused(text):
    lines = text.strip().splitlines()
    for count in range(1, len(lines)):
        with pytest.raises(InputError):
            reports.parse("\n".join(lines[:count]))


def test_compare_shows_the_hls_core_beside_the_rtl_ones(project, capsys):
    assert main(["compare", "tap8", "--bare", "--reports", str(project), "--json"]) == 0
    rows = {row["name"]: row for row in json.loads(capsys.readouterr().out)["cores"]}
    row = rows["hls_ttable"]
    assert (row["style"], row["with_engine"]["source"], row["cycles_per_block"]) == (
        "T-table",
        "vitis_hls",
        16,
    )
    assert row["mbps_per_slice_with_engine"] == pytest.approx(128 * 200 / 16 / 500)
    assert "tap8" in rows


@pytest.mark.parametrize(
    ("name", "old", "new", "status"),
    [
        ("cosim", "Pass", "Fail", 1),
        ("cosim", "4356", "260", 2),
        ("export", "Post-Implementation", "Post-Synthesis", 2),
    ],
)
def test_a_failed_or_unfinished_hls_run_gives_no_figure(project, name, old, new, status):
    [path] = project.rglob(f"*_{name}.rpt")
    path.write_text(path.read_text().replace(old, new))
    assert main(["compare", "tap8", "--bare", "--reports", str(project)]) == status
