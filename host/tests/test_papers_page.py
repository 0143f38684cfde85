"""The verdicts on the papers' claims follow the figures, and the committed page is current."""

import pytest

from slicecrypt.dev.papers import Lab, claims, reported, rouvroy, verdicts
from slicecrypt.dev.papers.__main__ import main
from slicecrypt.dev.papers.lab import Point
from slicecrypt.dev.papers.section import beside
from slicecrypt.support.paths import ROOT


@pytest.mark.parametrize(("area", "holds"), [(99, True), (100, False), (101, False)])
def test_smallest_means_smaller_than_every_rival(area, holds):
    verdict = claims.smallest("a", {"a": area, "b": 200, "c": 100}, "GE", "")
    assert verdict.holds is holds
    assert "`c` 100" in verdict.figure


@pytest.mark.parametrize(("period", "holds"), [(10, True), (10.5, False)])
def test_a_smaller_area_is_no_gain_if_the_clock_loses_it(period, holds):
    assert claims.efficiency_gain(Point(108, 10, 10), Point(100, period, 10), 0.07, "").holds is holds


@pytest.mark.parametrize(("cycles", "holds", "figure"), [(160, True, "2.00"), (240, False, "1.33")])
def test_a_speed_up_counts_cycles_as_well_as_the_clock(cycles, holds, figure):
    verdict = claims.speed_up(Point(1, 10, 160), Point(1, 5, cycles), 2, "")
    assert (verdict.holds, verdict.figure) == (holds, f"{figure} times")


@pytest.mark.parametrize(
    ("ours", "fault"),
    [
        ((3, 2, 2.1, 1), None),
        ((3, 3.1, 2, 1), "does not fall from `a` to `b`"),
        ((2, 1.5, 1.2, 1), "whole fall is 2.00"),
    ],
)
def test_a_fall_must_be_as_deep_and_where_the_paper_has_it(ours, fault):
    theirs = {"a": 3, "b": 2, "c": 1.95, "d": 1}
    verdict = claims.falls_as_reported(dict(zip(theirs, ours, strict=True)), theirs, "")
    assert verdict.holds is (fault is None)
    assert (fault or "") in verdict.shortfall


@pytest.mark.parametrize(("p3", "holds"), [(54, True), (56, False)])
def test_every_saving_must_be_reached(p3, holds):
    assert claims.savings(100, {"p2": 60, "p3": p3}, {"p2": 0.4, "p3": 0.5}, "").holds is holds


def test_a_reason_is_given_only_for_a_claim_that_fails():
    text = verdicts(
        [
            claims.Claim(
                "X", claims.Verdict(True, "1", "unseen", "unseen"), claims.Verdict(False, "2", "slow", "Why.")
            )
        ]
    )
    assert "| X | holds: 1 | **does not hold**: 2 |" in text
    assert "**X.** On Artix-7, slow. Why." in text
    assert "unseen" not in text


def test_a_cause_that_both_targets_share_is_given_once():
    gates, fpga = claims.Verdict(False, "1", "big", "Why."), claims.Verdict(False, "2", "slow", "Why. More.")
    assert "In gates, big. On Artix-7, slow. Why. More.\n" in verdicts([claims.Claim("X", gates, fpga)])


def test_a_ratio_is_ours_over_the_papers():
    table = beside({"GE": ({"a": 2000}, {"a": 1500, "b": 700})})
    assert "| a | 2,000 | 1,500 | 0.75 |" in table
    assert "| b | - | 700 | - |" in table


def test_a_missing_liberty_file_is_one_line_and_no_page(tmp_path, capsys):
    assert main(["--liberty", str(tmp_path / "absent.lib"), "--out", str(tmp_path / "page.md")]) == 2
    assert capsys.readouterr().err.count("\n") == 1
    assert not list(tmp_path.iterdir())


@pytest.mark.slow
def test_the_committed_page_has_what_the_sources_give_for_rouvroys_table():
    """The rest is too slow to measure here: `make compare` does."""
    section = rouvroy.section(Lab(), reported()["rouvroy"])
    assert section.text in (ROOT / "docs" / "papers.md").read_text(encoding="utf-8")
