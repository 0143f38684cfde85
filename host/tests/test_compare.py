"""`compare`: its arithmetic and files on invented figures, and one real run."""

import csv
import io
import itertools
import json
import random
from dataclasses import replace

import pytest

from slicecrypt.cli import main
from slicecrypt.compare import Method, Needs, peers, plot, ranked, ranking, report, tables
from slicecrypt.compare.regression import regressions
from slicecrypt.compare.results import Area, Pace, Results, Row
from slicecrypt.present.text import markdown
from slicecrypt.support import atomic
from slicecrypt.support.errors import InputError
from slicecrypt.support.paths import HW


def area(slices, mhz, luts=400, bram36=0, source="estimate"):
    return Area(luts, 0, bram36, slices, mhz, source, slices + round(104 * bram36))


def row(name="a", slices=100, mhz=100.0, cycles=10, *, luts=400, bram36=0, decrypt_cycles=None, **more):
    """CBC encryption takes twice the cycles of CTR."""
    paces = [Pace("ctr", direction, 128, cycles) for direction in ("encrypt", "decrypt")]
    paces += [Pace("cbc", "encrypt", 128, 2 * cycles), Pace("core", "encrypt", 128, cycles, 11, 2)]
    paces += [Pace("cbc", "decrypt", 128, decrypt_cycles)] if decrypt_cycles else []
    return replace(
        Row(name, "", "", "aes", 128, (128,), area(slices, mhz, luts, bram36), tuple(paces)), **more
    )


def results(*rows):
    return Results("xc7", {"yosys": "0.69"}, rows, peers.load())


def test_the_headline_rate_is_the_slower_of_ctr_and_cbc_decryption():
    both = row(decrypt_cycles=16)
    assert [both.mbps(job) for job in ("stream", "ctr", "cbc_encrypt")] == [800, 1280, 640]
    assert both.mbps_per_area() == 8
    assert both.does("decrypt") and not row().does("decrypt")  # CTR decrypts on any core


def test_each_peer_follows_the_slice_formula_and_names_its_origin():
    listed = peers.load()
    assert all(abs(p.area.slices - (p.area.luts / 4 + p.area.ffs / 8)) < 2 for p in listed)
    assert all(peer.peer["repository"] and len(peer.peer["commit"]) == 10 for peer in listed)
    routed = {peer.name: peer for peer in peers.load(routed=True) if peer.area.source == "routed"}
    assert all(peer.as_estimated() in listed for peer in routed.values())


def cells(table):
    return {
        line[0]: dict(zip((" ".join(t.split()) for t in table.header), line, strict=True))
        for line in table.cells
    }


def test_the_whole_design_leads_and_an_estimate_never_passes_for_a_route():
    real = row("real", area=area(80, 50, source="routed"), estimate=area(100, 100), seeds=1)
    real = replace(real, with_engine=area(200, 50, bram36=1, source="routed"))
    guess = row("guess", with_engine=area(125, 100), not_routed="it does not fit")
    found = Results("xc7", {}, ranked([guess, real], Method()))
    whole, alone = map(cells, tables.of_cores(found))
    assert list(whole) == ["real", "guess"]
    titles = ("slices", "Mbps/slice", "Mbps/slice, RAM counted", "Mbps/slice, the core alone")
    assert [whole["real"][title] for title in titles] == ["200", "3.2", "2.11", "8"]
    assert [whole["guess"][title] for title in titles] == ["125*", "10.2*", "-", "12.8*"]
    assert (alone["real"]["slices"], alone["guess"]["slices"]) == ("80", "100*")
    page = report.page(found)
    assert "guess was not routed: it does not fit" in page and "| +25% (+25% to +25%) | +100%" in page


def test_a_family_with_no_clock_has_no_rate_in_mbps():
    found = Results("xc6s", {}, (row(mhz=None),))
    [table] = tables.of_cores(found)
    assert not any("Mbps" in title for title in table.header)
    assert cells(table)["a"]["bits a cycle"] == "12.8"
    assert "mbps" not in tables.as_csv(found) and found.as_json()["cores"][0]["mbps_per_slice"] is None


def test_two_families_are_never_ranked_or_drawn_together():
    rows = ranked([row("spartan", 10, family="xc3s", origin="ise"), row("artix", 500)], Method())
    found = Results("xc7", {}, rows)
    assert [[line[0] for line in table.cells] for table in tables.of_cores(found)] == [["artix"], ["spartan"]]
    assert [[p.row.name for p in panel.points] for panel in plot.panels(found)] == [["artix"], ["spartan"]]


@pytest.mark.parametrize(
    ("needs", "met"),
    [
        (Needs(max_slices=200), (True, True)),
        (Needs(max_slices=199), (False, True)),
        (Needs(max_slices=99), (False, False)),
        (Needs(min_mbps=640), (True, True)),
        (Needs(min_mbps=641), (False, True)),
        (Needs(min_mbps=1281), (False, False)),
    ],
)
def test_limits_are_of_the_core_with_its_engine_unless_it_is_bare(needs, met):
    assert (
        tuple(needs.met_by(row(with_engine=area(200, 50)), Method(bare=bare)) for bare in (False, True))
        == met
    )


@pytest.mark.parametrize(
    ("needs", "mode", "able"),
    [
        (Needs(decrypt=True), None, False),
        (Needs(decrypt=True), "xts", False),
        (Needs(decrypt=True), "gcm", True),
        (Needs(key_bits=128), None, True),
        (Needs(key_bits=256), None, False),
    ],
)
def test_a_core_that_only_encrypts_decrypts_in_the_modes_that_need_no_inverse(needs, mode, able):
    assert needs.able(row(), False, Method(mode=mode)) is able
    assert not needs.able(row(cipher="puffin2"), True, Method(mode=mode))


def test_results_come_back_from_json_and_another_format_is_refused(tmp_path):
    saved = results(row(bram36=2.5, routed_mhz=80.0, with_engine=row().area))
    path = tmp_path / "results.json"
    path.write_text(json.dumps(saved.as_json()))
    assert Results.read(path) == saved
    wrong = path.read_text().replace('"slices": 100', '"slices": "many"')
    for text, message in (
        ('{"format_version": 9}', "format version 9"),
        ("[]", "not a results file"),
        (wrong, "slices"),
    ):
        path.write_text(text)
        with pytest.raises(InputError, match=message):
            Results.read(path)


@pytest.mark.parametrize("text", ["=1+1", "+x", "-x", "@x", " =x", "\tx"])
def test_text_in_csv_is_never_a_formula(text):
    first = next(csv.DictReader(io.StringIO(tables.as_csv(results(row(summary=text, design_by='a,"b"\nc'))))))
    assert (first["summary"], first["design_by"], first["mbps"]) == (f"'{text}", 'a,"b"\nc', "1280.0")


def test_text_in_markdown_stays_in_its_cell():
    assert markdown(["x"], [["a|b\n<i>_c_ d_e"]]).splitlines()[2] == r"| a\|b \<i\>\_c\_ d_e |"


def test_the_pareto_front_has_only_what_nothing_beats():
    points = [plot.Point(x, y, row(), None) for x, y in ((3, 5), (1, 1), (2, 5), (1, 2), (4, 4), (9, 6))]
    assert [point[:2] for point in plot.pareto_front(points)] == [(1, 2), (2, 5), (9, 6)]


def test_no_two_labels_overlap_in_a_crowded_plot():
    rng = random.Random(1)
    sizes = [round(60 * 2 ** rng.triangular(0, 6, 0)) for _ in range(45)]
    rows = [row(f"hamalainen{n}", size, rng.uniform(80, 300), 2e4 / size) for n, size in enumerate(sizes)]
    boxes = [text.get_window_extent() for text in plot.draw(results(*rows)).axes[0].texts]
    assert len(boxes) == 45 + len(peers.load())
    assert not any(a.overlaps(b) for a, b in itertools.combinations(boxes, 2))


def test_the_rank_check_names_the_pairs_that_the_router_reverses():
    clocks = {"a": (300, 90), "b": (200, 120), "c": (100, 60), "tied_with_c": (102, 40)}
    rows = [row(name, mhz=estimate, routed_mhz=routed) for name, (estimate, routed) in clocks.items()]
    ranked, pairs = ranking.judge(rows)
    assert (ranked, [(a.name, b.name) for a, b in pairs]) == (5, [("a", "b")])
    assert "puts a ahead of b" in report.page(results(*rows))
    assert [r.name for r in ranking.choose([*rows, row("large", mhz=400, luts=9000)], 2)] == ["c", "a"]


def test_a_count_more_than_5_percent_worse_is_a_regression():
    committed = results(row(luts=400, cycles=100))
    assert not list(regressions(row(luts=420, cycles=105), committed))
    assert list(regressions(row(luts=421, cycles=100), committed)) == ["a: LUTs went from 400 to 421"]
    assert "from 100 to 106" in next(regressions(row(cycles=106), committed))
    assert list(regressions(row("new"), committed)) == ["new has no committed figures"]


def test_a_failed_write_leaves_every_file_as_it_was(tmp_path):
    (tmp_path / "a").write_text("old")
    with pytest.raises(InputError, match="can't write"):
        atomic.write_all({tmp_path / "a": b"new", tmp_path / "absent" / "b": b""})
    assert [(path.name, path.read_text()) for path in tmp_path.iterdir()] == [("a", "old")]


@pytest.fixture
def broken(tmp_path):
    """A core file whose one core gives wrong answers."""
    path = tmp_path / "broken.toml"
    path.write_text(
        f'[broken]\ntop = "slicecrypt_model_core"\nwidth = 128\n'
        f"files = ['{HW / 'test' / 'slicecrypt_model_core.v'}']\n"
        'parameters = { W = 128, LATENCY = 3, SPACING = 4, FAULT = "wrong bit" }\n'
    )
    return path


def test_a_run_writes_all_four_files_and_a_wrong_core_gets_no_figure(tmp_path, broken, capsys):
    out = tmp_path / "new folder"
    assert (
        main(["compare", "ttable32", "broken", "--core-file", str(broken), "--bare", "--out", str(out)]) == 1
    )
    assert "no figures for broken" in capsys.readouterr().err
    saved = json.loads((out / "results.json").read_text())
    (core,) = saved["cores"]
    assert (saved["format_version"], core["name"], core["cycles_per_block"]) == (1, "ttable32", 44)
    assert core["mbps"] == pytest.approx(128 * core["area"]["fmax_mhz"] / 44)
    assert "yosys" in saved["tools"]
    assert (out / "results.png").read_bytes().startswith(b"\x89PNG")
    assert all("ttable32" in (out / f"results.{kind}").read_text() for kind in ("csv", "md"))


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["ttable"], "the nearest is 'ttable32'"),
        (["ttable32", "--bare", "--max-slices", "1"], "no core meets"),
        (["--bare", "--mode", "gcm"], "needs the engine"),
        (["--direction", "encrypt"], "needs a mode"),
        (["--of", "tap8"], "follows the --reports"),
        (["--min-mbps", "nan"], "not a number above 0"),
        (["--family", "asic", "--max-slices", "9"], "needs a family with slices"),
        (["--family", "xc6s", "--min-mbps", "9"], "needs a clock figure"),
    ],
)
def test_a_request_that_cannot_be_served_gets_one_line_and_status_2(capsys, options, message):
    assert main(["compare", *options]) == 2
    (line,) = capsys.readouterr().err.splitlines()
    assert message in line
