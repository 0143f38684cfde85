"""The readers of vendors' reports."""

import csv
import json
import re
from contextlib import suppress
from pathlib import Path

import made_up_reports as made_up
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from slicecrypt import reports
from slicecrypt.cli import main
from slicecrypt.support.errors import InputError
from slicecrypt.support.textfile import decode

SEEDED = settings(derandomize=True, database=None, deadline=None, max_examples=150)
NAMES = {"top": "cipher", "part": "xc7a35tcpg236-1"}
AREA = made_up.utilization(command="report_utilization", **NAMES)
HLS_TEXT = """== Vitis HLS Report for 'cipher'
* Version:        2024.2 (Build 1)
* Target device:  xc7a35t-cpg236-1
+ Timing:
    |  Clock |  Target  | Estimated| Uncertainty|
    |ap_clk  |  10.00 ns|  6.500 ns|     2.70 ns|
+ Latency:
    |   min   |   max   |    min   |    max   | min | max |   Type  |
    |       17|        ?|  0.170 us|         ?|   18|   99|       no|
    + Detail:
== Utilization Estimates
|   Name   | BRAM_18K| DSP|   FF   |  LUT  | URAM|
|Total     |        3|   0|    1200|   3400|    0|
+ Detail:
== Interface
+------+
| Port |
+------+
| clk  |
+------+
"""
HLS_XML = """<?xml version="1.0" encoding="UTF-8"?>
<profile><ReportVersion><Version>2024.2</Version></ReportVersion>
<AreaEstimates><Resources><BRAM_18K>3</BRAM_18K><DSP>0</DSP><FF>1200</FF><LUT>3400</LUT></Resources>
</AreaEstimates></profile>
"""
SAMPLES = [
    *(AREA, made_up.timing(**NAMES), made_up.timing(wns=-2, **NAMES)),
    *(made_up.ise_map(**NAMES), made_up.ise_timing(**NAMES), HLS_TEXT, HLS_XML),
]
COLUMNS = {"bram": "block_rams", "dsp": "dsps", "met": "timing_met"} | {
    name: name
    for name in (
        *("tool", "version", "kind", "slices", "luts", "ffs", "wns_ns", "whs_ns"),
        *("period_ns", "min_period_ns", "constrained", "latency", "interval"),
    )
}
SAVED_AS = {
    "crlf": lambda text: text.replace("\n", "\r\n").encode(),
    "bom": lambda text: text.encode("utf-8-sig"),
    "utf-16": lambda text: text.replace("\n", "\r\n").encode("utf-16"),
    "utf-16-be": lambda text: text.encode("utf-16-be"),
    "upper": lambda text: text.upper().encode(),
    "no blank lines": lambda text: re.sub(r"\n\s*\n", "\n", text).strip().encode(),
    "more blank lines": lambda text: ("\n" + text.replace("\n", " \n\n")).encode(),
}


def real_reports():
    folder = made_up.shared("vendor_reports")
    with open(folder / "SOURCES.csv", newline="") as file:
        return {folder / row["file"]: row for row in csv.DictReader(file)}


def test_every_real_report_reads_as_its_source_list_says():
    words = {"": None, "yes": True, "no": False, "inf": None}
    for path, row in real_reports().items():
        report = reports.read(path)
        for column, field in COLUMNS.items():
            cell = row[column]
            plain = column in ("tool", "version", "kind")
            expected = words[cell] if cell in words else cell if plain else float(cell)
            assert getattr(report, field) == expected, (path.name, column)


def test_our_own_samples_read_as_they_were_written():
    area, timing = reports.parse(made_up.utilization()), reports.parse(made_up.timing(wns=-0.5))
    assert (area.slices, area.luts, area.ffs, area.bram36) == (100, 300, 200, 0.5)
    assert (timing.wns_ns, timing.whs_ns, timing.period_ns, timing.timing_met) == (-0.5, 0.05, 10, False)
    small = made_up.ise_map().replace(
        "  Number of RAMB16s", "Number of RAMB8BWERs: 2 out of 9\nNumber of RAMB16s"
    )
    area = reports.parse(small)
    assert (area.slices, area.luts, area.ffs, area.bram36) == (1234, 2345, 1011, 3 / 2 + 2 / 4)


def test_the_small_block_rams_of_spartan_6_are_counted():
    report = reports.read(made_up.shared("vendor_reports/ise14.7_pipistrello_map.mrp"))
    assert report.bram36 == 29 / 2 + 24 / 4


@pytest.fixture(params=["ours", "real"])
def texts(request):
    return SAMPLES if request.param == "ours" else [decode(path.read_bytes()) for path in real_reports()]


@pytest.mark.parametrize("way", SAVED_AS)
def test_a_report_reads_the_same_however_it_was_saved(way, texts, tmp_path):
    for text in texts:
        (tmp_path / "a b;c.txt").write_bytes(SAVED_AS[way](text))
        assert reports.read(tmp_path / "a b;c.txt") == reports.parse(text)


def test_a_cut_off_report_is_refused_or_still_right(texts):
    """Vivado's timing report has no mark at its end, so a cut between two of its paths does not show."""
    for text in texts:
        whole = reports.parse(text)
        for share in range(1, 30):
            with suppress(InputError):
                assert reports.parse(text[: len(text) * share // 30]) == whole
                assert share > 15 or (whole.tool, whole.kind) == ("vivado", "timing")
        with pytest.raises(InputError, match="cut off"):
            reports.parse(text[: min(1500, len(text) // 2)])


def test_a_vitis_report_gives_no_latency_where_the_tool_knows_none():
    report = reports.parse(HLS_TEXT)
    assert (report.tool, report.luts, report.ffs, report.bram36) == ("vitis_hls", 3400, 1200, 1.5)
    assert (report.latency, report.interval, report.period_ns, report.min_period_ns) == (None, 99, 10, 6.5)
    assert reports.parse(HLS_XML).bram36 == 1.5


def test_met_is_never_said_of_a_design_without_a_clock():
    for text in (made_up.timing(period=None), made_up.ise_timing(paths=0)):
        assert "constraints are met" in text or "constraints were met" in text
        report = reports.parse(text)
        assert (report.constrained, report.timing_met) == (False, None)


@pytest.mark.parametrize(
    ("content", "reason"),
    [
        (b"", "it is empty"),
        (b"Dear reader,\n| Slice | 5 |\n", "it is not a Vivado"),
        (bytes(range(256)) * 9, "is not text"),
        (AREA.replace("report_utilization", "report_power").replace("Utilization D", "").encode(), "neither"),
        (AREA.replace("report_utilization", "report_utilization -hierarchical").encode(), "hierarchical"),
        (made_up.ise_map().replace("errors:      0", "errors: 2").encode(), "a map that failed"),
        (b'<!DOCTYPE a [<!ENTITY b "c">]>\n<profile>&b;</profile>', "entities"),
    ],
)
def test_a_foreign_file_gets_one_line_and_status_2(content, reason, tmp_path, capsys):
    (tmp_path / "x.rpt").write_bytes(content)
    assert main(["reports", str(tmp_path / "x.rpt"), "--json"]) == 2
    out, err = capsys.readouterr()
    assert not out and reason in err and "x.rpt" in err and err.count("\n") == 1


def test_a_report_above_the_limit_is_refused(tmp_path):
    with open(tmp_path / "big.rpt", "wb") as file:
        file.truncate(reports.FILE_LIMIT + 1)
    with pytest.raises(InputError, match="larger than 64 MiB"):
        reports.read(tmp_path / "big.rpt")


def test_json_joins_the_reports_of_one_design_and_prefers_placed_counts(tmp_path, capsys):
    texts = [made_up.utilization(slices=None, luts=999, **NAMES), AREA, made_up.timing(wns=-0.5, **NAMES)]
    for number, text in enumerate(texts):
        (tmp_path / f"{number}.rpt").write_text(text)
    assert main(["reports", "--json", *map(str, sorted(tmp_path.iterdir()))]) == 0
    expected = {"slices": 100, "luts": 300, "ffs": 200, "bram36": 0.5, "wns_ns": -0.5, "timing_met": False}
    assert expected.items() <= json.loads(capsys.readouterr().out).items()
    assert main(["reports", str(tmp_path / "2.rpt")]) == 0
    assert "NOT MET" in capsys.readouterr().out


@pytest.mark.parametrize("other", [{"top": "other"}, {"part": "7a100t-csg324"}])
def test_reports_of_two_designs_are_not_joined(other):
    both = {Path("a"): reports.parse(AREA), Path("b"): reports.parse(made_up.timing(**NAMES | other))}
    with pytest.raises(InputError, match="not of one run"):
        reports.combined(both)


@SEEDED
@given(st.tuples(*[st.integers(1, 10**7)] * 3), st.integers(0, 999), st.integers(-99999, 99999))
def test_any_figures_come_back_as_they_were_written(counts, halves, picoseconds):
    for text in (made_up.utilization(*counts, halves / 2), made_up.ise_map(*counts, halves)):
        report = reports.parse(text)
        assert (report.slices, report.luts, report.ffs, report.bram36) == (*counts, halves / 2)
    for write in (made_up.timing, made_up.ise_timing):
        report = reports.parse(write(picoseconds / 1000))
        assert (report.wns_ns, report.timing_met) == (picoseconds / 1000, picoseconds >= 0)


@SEEDED
@given(st.sampled_from(SAMPLES), st.data())
def test_a_cut_anywhere_never_gives_other_figures(text, data):
    with suppress(InputError):
        assert reports.parse(text[: data.draw(st.integers(0, len(text)))]) == reports.parse(text)


@settings(SEEDED, max_examples=600)
@given(st.sampled_from(SAMPLES), st.data())
def test_damage_gives_a_report_that_is_valid_json_or_a_clear_error(text, data):
    scraps = st.text(max_size=9) | st.sampled_from(["inf", "nan", "9" * 5000, "|", ",", "\n", "-", "."])
    for _ in range(data.draw(st.integers(1, 3))):
        at = data.draw(st.integers(0, len(text)))
        text = text[:at] + data.draw(scraps) + text[at + data.draw(st.integers(0, 30)) :]
    try:
        json.dumps(reports.parse(text).held(), allow_nan=False)
    except InputError as error:
        assert str(error).startswith("it ")


@pytest.mark.parametrize(
    "check",
    [
        "1. checking no_clock (900)",
        "1. checking no_clock\n"
        " There are 899 register/latch pins with no clock driven by root clock pin: clk\n"
        " There is 1 register/latch pin with no clock driven by root clock pin: slow/Q",
    ],
    ids=["from 2020", "before"],
)
def test_timing_is_not_met_while_most_registers_have_no_clock(check):
    text = (Path(__file__).parent / "cases/reports/only_debug_clock.rpt").read_text()
    report = reports.parse(text.replace("1. checking no_clock (900)", check))
    assert (report.unclocked_pins, report.timing_met) == (900, False)
