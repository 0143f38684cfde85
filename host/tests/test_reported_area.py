"""Which area goes with a board's cycles. A report of anything but its core must never stand for it."""

import json
from dataclasses import replace
from pathlib import Path
from types import SimpleNamespace

import made_up_reports as made_up
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from slicecrypt.bench import Cycles, Result, VendorRun, area
from slicecrypt.cli import main
from slicecrypt.fpga import boards, clocking, manifest, tops
from slicecrypt.fpga.manifest import Manifest
from slicecrypt.route import published, saved
from slicecrypt.rtl import catalogue
from slicecrypt.support.errors import InputError
from slicecrypt.synth import Figures

CORE = catalogue.find("ttable32")
PART = "xc7a35tcpg236-1"


@pytest.fixture(autouse=True)
def _workplace(tmp_path, monkeypatch):
    def estimate(design, family, library):
        return Figures(design.top, family, 1, 1, 0, 77, 100.0 if family == "xc7" else None, "estimate")

    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(manifest, "usual_places", lambda: [Path("build")])
    monkeypatch.setattr(published, "synthesize", estimate)
    monkeypatch.setattr(saved, "PATH", tmp_path / "no figures")


def built(name="basys3", core=CORE, mhz=50):
    """A project as a build leaves it, and what its board would say of itself."""
    board = boards.find(name)
    clock = clocking.solve(board, mhz)
    hashes = tops.source_hash(tops.design(board, core, clock)), tops.core_hash(core)
    folder = Path("build", f"{name}-{core.name}-{mhz}")
    it = Manifest(folder, name, core.name, board.part, board.family, board.tool, clock.hz, *hashes)
    it.board_reports[0].parent.mkdir(parents=True)
    it.write()
    whole, alone = {"top": it.board_top, "part": it.part}, {"top": it.core_top(it.core), "part": it.part}
    if board.tool == "ise":
        it.board_reports[0].write_text(made_up.ise_map(slices=900, **whole))
    else:
        it.board_reports[0].write_text(made_up.utilization(slices=900, **whole))
        it.core_reports(it.core)[0].write_text(
            made_up.utilization(command="report_utilization -cells core", **alone)
        )
        it.core_reports(it.core)[1].write_text(made_up.timing(wns=-1, period=4, **alone))
    said = {"core": core.name, "board": name, "clock_hz": clock.hz, "source_hash": it.source_hash}
    return it, SimpleNamespace(simulated=False, modes=("ecb", "cbc", "ctr"), **said)


def test_the_build_with_the_boards_hash_is_found_unasked():
    other, _ = built(mhz=25)
    other.core_reports(other.core)[0].write_text(
        other.core_reports(other.core)[0].read_text().replace("| 100 |", "| 1 |")
    )
    found = area.areas(built()[1])
    assert (found.core.source, found.core.slices, found.core.fmax_mhz) == ("vivado", 100, 200)
    assert found.whole_board.slices == 900


def test_each_core_of_a_real_board_has_its_own_reports_and_leads_with_the_counted_rate():
    it, identity = built()
    it = replace(it, further_cores={"tap8": tops.core_hash(catalogue.find("tap8"))})
    it.write()
    it.engine_report("tap8").write_text(made_up.utilization(slices=160, top=it.board_top, part=PART))
    assert (area.areas(identity).core.source, area.areas(identity).on_board) == ("vivado", None)
    identity.core = "tap8"
    found = area.areas(identity)
    assert (found.core.source, found.on_board.slices) == ("estimate", 160)
    result = Result.of(Cycles("ctr", "encrypt", 128, 200, 1, 1), identity, found, None)
    assert (result.mbps_at_board_clock, result.mbps_per_slice_on_board) == (32, 0.2)


def test_another_builds_reports_are_passed_over_or_refused():
    it, identity = built()
    identity.source_hash = "0" * 16
    found = area.areas(identity)
    assert found.core.source == "estimate" and "hash does not show" in found.notes[0]
    with pytest.raises(InputError, match="has no build of what the board holds"):
        area.areas(identity, reports=VendorRun(it.folder))


@pytest.mark.parametrize("wrong", ["the board's total", "another core's", "with the registers around it"])
def test_a_wrong_report_in_the_right_folder_gives_no_figure(wrong):
    it, identity = built()
    it.core_reports(it.core)[0].write_text(
        {
            "the board's total": it.board_reports[0].read_text(),
            "another core's": built(core=catalogue.find("tap8"))[0].core_reports("tap8")[0].read_text(),
            "with the registers around it": made_up.utilization(top=it.core_top(it.core), part=PART),
        }[wrong]
    )
    with pytest.raises(InputError, match=r"core_utilization\.rpt"):
        area.areas(identity, reports=VendorRun(it.folder))
    found = area.areas(identity)
    assert found.core.source == "estimate" and "were not used" in found.notes[0]


@pytest.mark.parametrize(("name", "family"), [("pipistrello", "xc6s"), ("s3e_starter", "xc3s")])
def test_an_older_spartan_gets_its_own_familys_estimate_and_no_fmax(name, family):
    found = area.areas(built(name)[1])
    assert (found.core.family, found.core.slices, found.core.fmax_mhz) == (family, 77, None)
    assert (found.whole_board.slices, found.whole_board.source) == (900, "ise")
    assert not any("hash" in note for note in found.notes)


@pytest.mark.parametrize(("wns", "wpws", "mhz"), [(1, 1, 333.3), (1, -0.5, 200), (3, 1, 388)])
def test_fmax_allows_for_pulse_widths_and_the_block_rams_limit(wns, wpws, mhz):
    it, identity = built()
    it.core_reports(it.core)[1].write_text(
        made_up.timing(wns, 4, wpws=wpws, top=it.core_top(it.core), part=PART)
    )
    assert area.areas(identity).core.fmax_mhz == mhz


def loose(top=CORE.top, part=PART, slices=100, timing_top=None, period=5, of=None):
    Path("run").mkdir()
    Path("run/area.rpt").write_text(made_up.utilization(slices, top=top, part=part))
    Path("run/timing.rpt").write_text(made_up.timing(period=period, top=timing_top or top, part=part))
    Path("run/power.rpt").write_text("something else")
    return VendorRun(Path("run"), of)


def test_a_users_own_run_of_the_core_is_taken_by_its_name():
    found = area.areas(built()[1], reports=loose())
    assert (found.core.slices, found.core.fmax_mhz) == (100, 250) and "by name alone" in found.notes[0]


def test_another_designs_timing_gives_no_fmax():
    assert area.areas(built()[1], reports=loose(timing_top="other")).core.fmax_mhz is None


@pytest.mark.parametrize(
    ("run", "words"),
    [
        ({"top": "slicecrypt_top"}, "its reports are of slicecrypt_top"),
        ({"top": "slicecrypt_tap8"}, "no report of ttable32 alone"),
        ({"part": "xczu3eg-sbva484"}, "family is not xc7"),
        ({"slices": None}, "after placement"),
        ({"period": None}, "no constrained clock"),
    ],
)
def test_other_loose_reports_are_refused(run, words):
    with pytest.raises(InputError, match=words):
        area.areas(built()[1], reports=loose(**run))


def test_a_top_that_several_cores_share_does_not_name_a_core():
    core = catalogue.find("quark8")
    with pytest.raises(InputError, match="as well as quark8"):
        area.areas(built(core=core)[1], reports=loose(core.top))


@pytest.mark.parametrize(
    ("top", "of", "part"),
    [
        ("slicecrypt_quark", "quark8", "core"),
        ("slicecrypt_core", "quark8", "core"),
        ("my_wrapper", "quark8:core", "core"),
        ("slicecrypt_axil", "quark8", "with_engine"),
        ("my_wrapper", "quark8:engine", "with_engine"),
    ],
)
def test_a_run_counts_as_what_the_user_says_it_is_of(top, of, part):
    found = area.areas(built(core=catalogue.find("quark8"))[1], reports=loose(top, of=of))
    sources = {name: getattr(found, name).source for name in ("core", "with_engine")}
    assert sources == {"core": "estimate", "with_engine": "estimate", part: "vivado"}
    assert "by the user's word" in found.notes[0]


@pytest.mark.parametrize(
    ("top", "of", "words"),
    [
        ("slicecrypt_core", None, "say what the run is of"),
        ("slicecrypt_core", "tap8", "but the board holds ttable32"),
        ("slicecrypt_tap8", "ttable32", "the top of ttable32 is"),
        ("slicecrypt_core", "ttable32:engine", "has no engine"),
        ("slicecrypt_axil", "ttable32:core", "has an engine"),
    ],
)
def test_a_word_that_the_reports_contradict_is_refused(top, of, words):
    with pytest.raises(InputError, match=words):
        area.areas(built()[1], reports=loose(top, of=of))


def test_compare_adds_a_build_and_a_users_run_each_with_its_source(capsys):
    runs = [
        "--reports",
        str(built()[0].folder),
        "--reports",
        str(loose("slicecrypt_core").folder),
        "--of",
        "tap8",
    ]
    assert main(["compare", "tap8", "--bare", "--json", *runs]) == 0
    rows = json.loads(capsys.readouterr().out)["cores"]
    assert [(row["name"], row["area"]["source"]) for row in rows] == [
        ("ttable32", "vivado"),
        ("tap8", "vivado"),
        ("tap8", "estimate"),
    ]
    assert rows[0]["mbps_per_slice"] == pytest.approx(128 * 200 / 44 / 100)
    assert "by the user's word" in rows[1]["origin"] and rows[2]["origin"] is None


def test_real_reports_of_other_designs_are_refused():
    with pytest.raises(InputError, match="no report of ttable32 alone"):
        area.areas(built()[1], reports=VendorRun(made_up.shared("vendor_reports")))


def test_bench_works_out_mbps_per_slice_from_the_reports(capsys):
    it, _ = built()
    bench = ["bench", "--port", "sim://ttable32", "--mode", "ctr", "--json", "--reports", str(it.folder)]
    assert main(bench) == 0
    measured = json.loads(capsys.readouterr().out)
    assert measured["area"]["source"] == "vivado"
    assert measured["results"][0]["mbps_per_slice"] == pytest.approx(128 * 200 / 44 / 100)
    replace(it, core_hash="0" * 16).write()
    assert main(bench) == 2


@settings(derandomize=True, database=None, deadline=None, suppress_health_check=list(HealthCheck))
@given(st.data())
def test_a_damaged_manifest_is_refused_or_holds_only_plain_words(data):
    fields = Manifest(Path(), "b", "c", PART, "xc7", "vivado", 1, "0" * 16, "1" * 16).as_json()
    odd = st.none() | st.integers() | st.text() | st.lists(st.text()) | st.just("../x; y")
    fields[data.draw(st.sampled_from(sorted(fields)))] = data.draw(odd)
    Path("manifest.json").write_text(json.dumps(fields)[: data.draw(st.none() | st.integers(0, 99))])
    try:
        read = Manifest.read(Path())
    except InputError as error:
        assert "manifest.json" in str(error)
    else:
        assert f"{read.board_top}{read.core_top(read.core)}{read.board}{read.core}".isidentifier()
        assert read.clock_hz >= 0
