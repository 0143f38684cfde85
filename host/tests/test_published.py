"""Saved figures: which one a command gives, and publishing them. The tools are stand-ins."""

import json
import shutil
from dataclasses import replace

import pytest

from slicecrypt.bench import Cycles
from slicecrypt.cli import main
from slicecrypt.compare import paces
from slicecrypt.compare.results import Pace
from slicecrypt.dev import figures, publish
from slicecrypt.route import published, saved
from slicecrypt.route.published import Lookup
from slicecrypt.rtl import catalogue
from slicecrypt.support import tools
from slicecrypt.support.errors import ToolError
from slicecrypt.synth import Figures

#: Routed slices and MHz, alone and with an engine. Every estimate has twice the slices at half the clock.
ROUTES = {
    "duo32_fast": ((30, 380), (130, 300)),
    "duo32_long": ((40, 250),),
    "ttable32": ((60, 160), (170, 150)),
}
DESIGNS = ("duo32_fast*", "duo32_long*", "ttable32*")


def made_up(design, source):
    whole = "CORE" in design.parameters
    name = (
        design.parameters["CORE"] if whole else next(n for n in ROUTES if catalogue.find(n).design == design)
    )
    slices, mhz = ROUTES[name][whole]
    slices += 100 * (design.parameters.get("MODES", 7) != 7)
    factor = 1 if source == "routed" else 2
    size = (slices * factor, mhz / factor)
    found = Figures(design.top, "xc7", 4 * slices, slices, 2.5, *size, source, {"yosys": tools.YOSYS_VERSION})
    return replace(found, slices_with_bram=found.slices + 260)


def counted(core, modes):
    ways = [(mode, way, bits) for mode in modes for way in ("encrypt", "decrypt") for bits in core.key_bits]
    return [Cycles(mode, way, bits, 44 + (bits - 128) / 8, 80, 400) for mode, way, bits in ways]


@pytest.fixture(scope="module")
def publication(tmp_path_factory):
    """A root with three cores published, and each route that was made for it."""
    root, routes = tmp_path_factory.mktemp("root"), []
    for folder in ("hw", "docs"):
        (root / folder).mkdir()
    (root / "README.md").write_text("before\n<!-- which-core -->\n<!-- /which-core -->\nafter\n")

    def route(design, seeds):
        routes.append((design.top, seeds))
        found = made_up(design, "routed")
        return replace(found, tools=found.tools | figures.ROUTER, seeds=((1, 1.0),) * seeds)

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(figures.tools, "version", lambda name: tools.YOSYS_VERSION)
        patch.setattr(figures, "synthesize", lambda design: made_up(design, "estimate"))
        patch.setattr(figures.route, "route", route)
        patch.setattr(paces, "simulated_cycles", counted)
        patch.setattr(paces, "_checked", lambda core: [Pace(**vars(c)) for c in counted(core, ["core"])])
        assert publish.main(["--root", str(root), "--no-route", "--no-pages", "duo32_fast"]) == 0
        assert not routes
        for pages in ([], ["--no-pages"]):
            assert publish.main(["--root", str(root), *pages, *DESIGNS]) == 0
    return root, routes


@pytest.fixture
def root(publication, monkeypatch):
    """Commands then take its figures, and find no tool."""

    def missing(*_):
        raise ToolError("yosys was not found")

    root, _ = publication
    monkeypatch.setattr(saved, "PATH", root / "hw/figures.json")
    monkeypatch.setattr(paces, "PATH", root / "hw/cycles.json")
    monkeypatch.setattr(tools, "find", lambda name: None)
    for module in (published, figures):  # a netlist in the cache would need no tool
        monkeypatch.setattr(module, "synthesize", missing)
    return root


def printed(capsys, *words):
    capsys.readouterr()
    assert main([*words, "--json"]) == 0
    return json.loads(capsys.readouterr().out)


def test_a_second_run_routes_nothing_again(publication):
    _, routes = publication
    assert sorted(routes) == [
        ("slicecrypt_duo32", 1),
        ("slicecrypt_duo32_fast", 3),
        *[("slicecrypt_packets", 1)] * 2,
        ("slicecrypt_packets", 3),
        ("slicecrypt_ttable32", 1),
    ]


def test_synth_compare_and_the_readme_give_the_same_saved_route(root, capsys):
    alone, whole = (printed(capsys, "synth", "duo32_fast", *more) for more in ((), ("--with", "engine")))
    assert (alone["slices"], whole["slices"], whole["source"]) == (30, 130, "routed")
    assert printed(capsys, "synth", "duo32_fast", "--estimate")["slices"] == 60
    results = printed(capsys, "compare", "duo32_fast")
    [row] = results["cores"]
    assert row["mbps_per_slice_with_engine"] == pytest.approx(128 * 300 / 44 / 130)
    assert row["mbps_per_slice"] == pytest.approx(128 * 380 / 44 / 30)
    assert not results["peers"] and printed(capsys, "compare", "duo32_fast", "--peers")["peers"]
    readme = (root / "README.md").read_text()
    assert "| 130 and 2.5 RAMB36 | 300 | 873 | 6.71 (2.24 counting its RAM) | 36.8 " in readme
    assert readme.startswith("before\n") and readme.endswith("-->\nafter\n")


def test_an_engine_that_is_not_saved_is_derived_and_marked(root):
    found = Lookup().engine(catalogue.find("duo32_long"))
    assert (found.slices, found.fmax_mhz, found.source, found.derived_from) == (
        140,
        250,
        "estimate",
        "duo32_fast",
    )
    assert Lookup().engine(catalogue.find("duo32_long"), "gcm").slices == 240


def test_a_changed_design_gets_no_saved_figure(root):
    changed = replace(catalogue.find("duo32_fast"), defines={"CHANGED": 1})
    assert Lookup().entry(changed.design) is None and Lookup().known_engine(changed) is None
    assert not paces.Paces(paces.PATH).saved(changed, through_engine=False)
    assert not paces.Paces(paces.PATH).saved(changed, through_engine=True)


def test_a_question_is_answered_with_no_tool_and_names_what_it_could_not_judge(root, capsys):
    question = ("compare", "--mode", "gcm", "--decrypt", "--key-bits", "256", "--min-mbps")
    answer = printed(capsys, *question, "500")
    assert [(row["name"], round(row["mbps_with_engine"])) for row in answer["cores"]] == [("duo32_long", 533)]
    assert {"ring128_long", "ring128_enc_long"} <= answer["not_judged"].keys()
    assert main([*question, "600"]) != 0


def test_a_failure_stops_no_other_design_and_is_named(root, tmp_path, monkeypatch, capsys):
    copy = shutil.copytree(root, tmp_path / "root")
    monkeypatch.setattr(paces, "simulated_cycles", counted)
    assert publish.main(["--root", str(copy), "--no-pages", "tap8", "tap8 engine cycles"]) == 1
    assert "not measured: tap8\n" in capsys.readouterr().err
    assert publish.main(["--root", str(copy), "--list", "tap8", "tap8 engine cycles"]) == 0
    assert capsys.readouterr().out == "tap8: not saved\n"


def test_a_saved_run_that_is_damaged_is_refused_by_its_field(root, tmp_path, capsys):
    area = {
        "family": "xc7",
        "luts": 1,
        "ffs": 1,
        "bram36": 0,
        "slices": 100,
        "fmax_mhz": 200,
        "source": "vivado",
    }
    result = {"mode": "ctr", "direction": "encrypt", "key_bits": 128, "cycles_per_block": 10}
    run = {"format_version": 1, "core": "=x\x1b", "board": "basys3", "simulated": False, "clock_mhz": 50}
    run |= {"area": area, "area_with_engine": area, "results": [result]}
    path = tmp_path / "run.json"
    path.write_text(json.dumps(run))
    [row] = (r for r in printed(capsys, "compare", "duo32_fast", "--add", str(path))["cores"] if r["origin"])
    assert (row["name"], row["mbps_with_engine"], row["mbps"]) == (r"=x\x1b", 640, 2560)
    for wrong in (0, "ten", float("nan")):
        path.write_text(json.dumps(run | {"results": [result | {"cycles_per_block": wrong}]}))
        assert main(["compare", "duo32_fast", "--add", str(path)]) == 2
        assert "run.json" in capsys.readouterr().err
